"""Parse the text of a system file. docs/reference/systems.md defines the format."""

import itertools
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from bridgelab.bidding.rules import PartnerHas, Rule
from bridgelab.cards.auction import as_call, legal_after
from bridgelab.cards.meanings import (
    SUIT_GROUPS,
    SUIT_WORDS,
    Count,
    Meaning,
    any_of,
    conjuncts,
    suits_in,
    terms_of,
    with_suits,
    with_terms,
)
from bridgelab.cards.seats import SUITS, as_suit
from bridgelab.cards.shorthand import VARIABLES, parse_shorthand
from bridgelab.errors import InputError, warn
from bridgelab.frames.table import located

VERSION = 1
HEADER = f"bridgelab system {VERSION}"
CHANGES = "changes:"
"""The line after which a file changes its own earlier rules."""
MOST_OPEN_SUITS = 3
"""How often one position may use the word "suit", which multiplies it by four."""
ANY_START = "..."
"""It begins a position that is named by its last calls."""

Position: TypeAlias = tuple[str, ...]
Suits: TypeAlias = Mapping[str, str]
"""The suit's letter for each variable."""

_VARIABLE_NAMES = {"m": "major"} | {name.lower(): name for name in VARIABLES}
_QUOTES = '"\u201c\u201d\u201e'
_WITHOUT_COLON = re.compile(r"(?:(?:\d\w+|p|pass|xx?) )+(?:p|pass)", re.IGNORECASE)
_LINE = re.compile(
    rf"(?P<words>[^#{_QUOTES}]*)(?:[{_QUOTES}](?P<name>[^{_QUOTES}]*)[{_QUOTES}])?\s*(?:#.*)?"
)
_SMALL_M = re.compile(r"(?<![^\W\d])m\b")


class _Call(NamedTuple):
    """A call as it is written: whole, or a level and a variable."""

    text: str
    variable: str = ""

    def given(self, suits: Suits) -> str:
        return self.text + suits.get(self.variable, "")


class _Conditions(NamedTuple):
    """What follows `if`."""

    lower: tuple[tuple[str, str], ...] = ()
    """Pairs of suits or variables, of which the first must rank below the second."""
    partner_has: tuple[PartnerHas, ...] = ()

    def choices(self, variables: Iterable[str], known: Suits) -> Iterator[Suits]:
        """Each way to give these variables different suits, lowest first, ranked as required."""
        wanted = [name for name in dict.fromkeys(variables) if name and name not in known]
        for letters in itertools.product(*(sorted(VARIABLES[name]) for name in wanted)):
            suits = {**known, **dict(zip(wanted, letters, strict=True))}
            # In the alphabet, as in the bidding, the suits run C, D, H, S.
            pairs = [[suits.get(name, name) for name in pair] for pair in self.lower]
            in_order = all(low < high for low, high in pairs if {low, high} <= SUIT_WORDS.keys())
            if in_order and len(set(suits.values())) == len(suits):
                yield suits

    @property
    def variables(self) -> list[str]:
        return [name for pair in self.lower for name in pair if name in VARIABLES]


@dataclass(frozen=True)
class RuleLine:
    """A rule as it is written, which stands for one rule for each suit that its call may name."""

    call: _Call
    meaning: Meaning
    conditions: _Conditions
    name: str
    place: str
    _made: dict[object, list[Rule]] = field(default_factory=dict, compare=False, repr=False)

    def rules(self, known: Suits) -> list[Rule]:
        """The rules, in a position that has given suits to some variables."""
        # Positions share the very same rules, so that all that is worked out for one is shared.
        if (key := frozenset(known.items())) not in self._made:
            self._made[key] = [*self._with_suits(known)]
        return self._made[key]

    def _with_suits(self, known: Suits) -> Iterator[Rule]:
        named = [suit for term in terms_of(self.meaning) for suit in suits_in(term)]
        # Unless the calls name them, "major" and "minor" keep the sense that shorthand gives them.
        loose = [name for name in named if name in VARIABLES and name not in SUIT_GROUPS]
        for suits in self.conditions.choices([self.call.variable], known):
            choices = self.conditions.choices([*loose, *self.conditions.variables], suits)
            meanings = (with_terms(self.meaning, lambda t: with_suits(t, each)) for each in choices)  # noqa: B023
            if distinct := {frozenset(conjuncts(meaning)): meaning for meaning in meanings}:
                partner = (need.given(suits) for need in self.conditions.partner_has)
                meaning = any_of(distinct.values())
                yield Rule(self.call.given(suits), meaning, self.name, self.place, (*partner,))


@dataclass
class Block:
    """A heading and the lines under it."""

    positions: list[tuple[Position, Suits]]
    variables: set[str]
    """Those that every one of its positions gives a suit."""
    rules: list[RuleLine] = field(default_factory=list)
    forgotten: list[_Call] = field(default_factory=list)
    forgets_all: bool = False
    as_after: list[_Call] | None = None


Layer: TypeAlias = list[Block]
"""Blocks that add up. Each layer changes those before it."""


class SystemText(NamedTuple):
    based_on: str
    layers: list[Layer]


def parse_system(text: str, source: str, *, is_file: bool = True) -> SystemText:
    """Read a file's text, or some changes, which need no first line. `source` is for messages."""
    based_on, headed = "", False
    layers: list[Layer] = [[]]
    # A file wholly in small letters has lost its capitals, so its "m" says nothing.
    has_case = not is_file or text != text.lower()
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        place = f"{source}, line {number}"
        with located(place):
            words, name = _words_and_name(line)
            small = words.lower().replace(" :", ":")
            if not words and not name:
                continue
            if not headed and (is_file or small.startswith("bridgelab")):
                _check_header(small)
            elif small.startswith("based on:"):
                if based_on or any(layers) or not is_file:
                    raise InputError("`based on:` can come only once, after the first line")
                based_on = name or words.partition(":")[2].strip()
            elif small == CHANGES:
                layers.append([])
            else:
                if has_case and _SMALL_M.search(words):
                    warn(f"{place}: m is read as M, a major. For a minor, write minor")
                _add_line(layers[-1], words, name, place)
            headed = True
    if is_file and not headed:
        raise InputError(f"{source} is empty: a system file begins with the line {HEADER!r}")
    return SystemText(based_on, layers)


def _words_and_name(line: str) -> tuple[str, str]:
    if not (match := _LINE.fullmatch(line)):
        raise InputError(f'in {line.strip()!r}, a name must come last, in quotes: "Stayman"')
    return " ".join(match["words"].split()), " ".join((match["name"] or "").split())


def _check_header(line: str) -> None:
    if not (match := re.fullmatch(r"bridgelab system (\d+)", line)):
        raise InputError(f"a system file begins with {HEADER!r}, not {line[:60]!r}")
    if match[1] != str(VERSION):
        raise InputError(
            f"this is a system file of version {match[1]}, and only version {VERSION} can be read: "
            "upgrade bridgelab"
        )


def _add_line(layer: Layer, words: str, name: str, place: str) -> None:
    if words.endswith(":"):
        layer.append(_heading(words[:-1]))
        return
    if ":" in words:
        raise InputError(f"in {words!r}, the position needs a line of its own, ending in a colon")
    if words.lower() == "opening" or _WITHOUT_COLON.fullmatch(words):
        raise InputError(f"{words!r} is a position, so it must end in a colon")
    if not layer:
        raise InputError(f'{words!r} needs a position above it, such as "opening:" or "1NT P:"')
    block, (first, _, rest) = layer[-1], words.partition(" ")
    if words.lower() == "forget all":
        block.forgets_all = True
    elif first.lower() == "forget" and rest:
        block.forgotten += _known_calls(rest, block)
    elif words.lower().startswith("as after "):
        if any(position[:1] in ((), ("Pass",)) for position, _ in block.positions):
            raise InputError("`as after` needs a position that begins with the opening bid")
        start, rest = _start_and_rest(words[len("as after ") :])
        block.as_after = [*map(_Call, start), *_known_calls(rest, block)]
    else:
        block.rules.append(_rule_line(_call(first), rest, name, place, block))


def _heading(words: str) -> Block:
    if re.search(r"\w\s*[-;]\s*\d[a-z♠♥♦♣]", words, re.IGNORECASE):
        raise InputError(
            f"in {words!r}, list every player's calls with spaces between them, passes too, "
            'as in "1NT P 2C P:"'
        )
    written, conditions = _before_if(words)
    if conditions.partner_has:
        raise InputError("`if partner has` belongs after a rule, not after a position")
    positions, variables = [], set(VARIABLES)
    for choice in re.split(r"(?i) or ", written):
        start, rest = _start_and_rest(choice)
        ways = [] if rest.lower() == "opening" else [_calls_meant(word) for word in rest.split()]
        if math.prod(map(len, ways)) > len(SUITS) ** MOST_OPEN_SUITS:
            raise InputError(f"a position may use the word suit {MOST_OPEN_SUITS} times at most")
        named = [calls[0].variable for calls in ways]
        variables &= set(named)
        found = [
            ((*start, *made), suits)
            for calls in itertools.product(*ways)
            for suits in conditions.choices(named, {})
            if _can_happen(made := [call.given(suits) for call in calls], bool(start))
        ]
        if not found or not choice.strip():
            raise InputError(
                f"no call can follow {choice.strip()!r}: a position lists every player's calls, "
                'as in "1NT P 2C P:"'
            )
        positions += found
    _check_variables(conditions.variables, variables)
    return Block(positions, variables)


def _start_and_rest(words: str) -> tuple[Position, str]:
    words = words.replace("\u2026", ANY_START).strip()  # a word processor joins the dots
    return (ANY_START,) * words.startswith(ANY_START), words.removeprefix(ANY_START)


def _can_happen(calls: list[str], after_others: bool) -> bool:
    """Whether the calls are legal, and leave the auction open."""
    if after_others:  # only the order of its bids can be checked
        calls = [call for call in calls if call[0].isdigit()]
    legal = all(call in legal_after(calls[:place]) for place, call in enumerate(calls))
    return legal and bool(legal_after(calls))


def _rule_line(call: _Call, words: str, name: str, place: str, block: Block) -> RuleLine:
    written, conditions = _before_if(words)
    if not written.strip():
        raise InputError('a call needs a meaning after it, such as "12-14, balanced", or "any"')
    meaning = parse_shorthand(written, in_system=True)
    added = [term for term in terms_of(meaning) if isinstance(term, Count) and term.together]
    partners = [term.suit for term in added] + [need.suit for need in conditions.partner_has]
    _check_variables(partners, block.variables | {call.variable})
    return RuleLine(call, meaning, conditions, name, place)


def _before_if(words: str) -> tuple[str, _Conditions]:
    written, *rest = re.split(r"(?i)(?:^|,? )if ", words, maxsplit=1)
    lower: list[tuple[str, str]] = []
    partner_has: list[PartnerHas] = []
    for condition in map(str.strip, re.split(r"(?i),| and ", rest[0]) if rest else ()):
        if match := re.fullmatch(r"(?i)partner (?:has|(may) have) (.*)", condition):
            count = parse_shorthand(match[2], in_system=True)
            if not (isinstance(count, Count) and count.is_plain and not count.together):
                raise InputError(f"{condition!r} must give points, or the length of one suit")
            partner_has.append(PartnerHas(count.suit, count.low, count.high, not match[1]))
        elif ("<" in condition) != (">" in condition):
            suits = [_suit(word.strip()) for word in re.split("[<>]", condition)]
            lower += itertools.pairwise(suits if "<" in condition else suits[::-1])
        else:
            raise InputError(
                f"cannot read the condition {condition!r}: compare the ranks of suits, as in "
                '"if Y < X", or write one such as "if partner has 4+M"'
            )
    return written, _Conditions(tuple(lower), tuple(partner_has))


def _known_calls(words: str, block: Block) -> list[_Call]:
    calls = [_call(word) for word in words.replace(",", " ").split()]
    _check_variables([call.variable for call in calls], block.variables)
    return calls


def _check_variables(names: Iterable[str], known: set[str]) -> None:
    for name in names:
        if name and name not in known and name not in SUIT_WORDS:
            raise InputError(f"{name} must be one suit here, so a call has to name it")


def _calls_meant(word: str) -> list[_Call]:
    """List the calls that a word of a position stands for.

    In a position, "2suit" is each bid of a suit at that level, whatever the variables are.
    """
    if word[1:].lower() == "suit":
        return [_call(word[0] + suit) for suit in SUITS]
    return [_call(word)]


def _call(word: str) -> _Call:
    if call := as_call(word):
        return _Call(call)
    if word[:1] in list("1234567") and word[1:].lower() in _VARIABLE_NAMES:
        return _Call(word[0], _VARIABLE_NAMES[word[1:].lower()])
    raise InputError(
        f"{word!r} is not a call: write one such as 1NT, 2H, 3M, P or X. A line that names a "
        'position ends in a colon, as in "opening:" or "1NT P:"'
    )


def _suit(word: str) -> str:
    if word.lower() in _VARIABLE_NAMES:
        return _VARIABLE_NAMES[word.lower()]
    return as_suit(word).value
