"""Which counters share a panel."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from bridgelab.tallies import Tally

SMALLEST_FAMILY = 5
"""Up to four, such as one for each suit or seat, still read well as a panel each."""
SMALLEST_MIXED_FAMILY = 9
"""Words that are not cards, bids or numbers may name quite different things."""


class CounterPanel(NamedTuple):
    """The counters that are drawn on one Axes."""

    title: str
    members: dict[str, Tally]
    """The counters, by the label that each gets."""
    ranked: bool = False

    @property
    def yes_no(self) -> bool:
        return all(tally.yes_no for tally in self.members.values())

    @property
    def has_rows(self) -> bool:
        """Whether it shows a row for each member, and not one member's distribution."""
        return self.ranked or self.yes_no


def arrange(tallies: Mapping[str, Tally]) -> list[CounterPanel]:
    """Give each family and each other number a panel, in order, and the other rates one more."""
    families = _families(tallies)
    panels: dict[object, CounterPanel] = {}
    for name, tally in tallies.items():
        if name in families:
            title, label = families[name]
            panel = panels.setdefault((title, tally.yes_no), CounterPanel(title, {}, ranked=True))
            panel.members[label] = tally
        elif tally.yes_no:
            panels.setdefault(None, CounterPanel("", {})).members[name] = tally
        else:
            panels[name] = CounterPanel(name, {name: tally})
    return list(panels.values())


def _families(tallies: Mapping[str, Tally]) -> dict[str, tuple[str, str]]:
    """Find counters whose names differ in one word, with their shared words and their own."""
    candidates: defaultdict[tuple[str, bool], dict[str, str]] = defaultdict(dict)
    for name, tally in tallies.items():
        for word in re.finditer(r"[^\s_:=,()]+", name):
            title = f"{name[: word.start()]}…{name[word.end() :]}"
            candidates[title, tally.yes_no][name] = word[0]
    families: dict[str, tuple[str, str]] = {}
    for (title, _), words in sorted(candidates.items(), key=lambda item: -len(item[1])):
        free = {name: (title, word) for name, word in words.items() if name not in families}
        # Names of one word have nothing in common, unless they are all cards.
        of_a_kind = all(re.fullmatch(r"\d+|[1-7]NT|\w\w", word) for _, word in free.values())
        smallest = SMALLEST_FAMILY if of_a_kind else SMALLEST_MIXED_FAMILY
        if len(free) >= smallest and (title != "…" or all(len(name) == 2 for name in free)):
            families |= free
    return families
