"""A script's deals, remarks and statistics as text, in bdeal's formats."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from bridgelab.cards.diagrams import compass_text
from bridgelab.cards.notation import dotted
from bridgelab.formats.pbn import writer as pbn_writer
from bridgelab.frames.table import table_of
from bridgelab.scripts.lua.batch import REFUSED, LuaBatch
from bridgelab.scripts.simulation import heading, summary_text
from bridgelab.tallies import Moments, summary_frame


def _in_a_row(hands: Sequence[int]) -> str:
    return " ".join(map(dotted, hands))


def _labelled(hands: Sequence[int]) -> str:
    return "N: {}  E: {}  S: {}  W: {}".format(*map(dotted, hands))


_DEAL_TEXTS: dict[str, Callable[[int, Sequence[int]], str]] = {
    "none": lambda board, hands: "",
    "NESW": lambda board, hands: f"{_in_a_row(hands)}\n",
    "PBN": lambda board, hands: f"N:{_in_a_row(hands)}\n",
    "short": lambda board, hands: f"{_labelled(hands)}\n",
    "full": lambda board, hands: "\n" * (board > 1) + f"{compass_text(hands, [f'Deal {board}'])}\n",
}


class Listing:
    """Turns batches into text as they come, and keeps only their statistics."""

    def __init__(self, format: str, *, remarks: bool, counts: bool) -> None:
        self._format = format
        self._with_remarks, self._with_counts = remarks, counts
        self._accepted = self._tried = 0
        self._counters: defaultdict[str, Moments] = defaultdict(Moments)
        self._aside: Callable[[str], str] = pbn_writer.comment if format == "PBNf" else str
        self._header = pbn_writer.HEADER if format == "PBNf" else ""

    def text(self, batch: LuaBatch) -> str:
        texts = [self._header]
        for deal, text in enumerate(self._deal_texts(batch)):
            texts += self._aside(batch.printed.get(deal, "")), text
        texts.append(self._aside(batch.printed.get(len(batch.deals), "")))
        for name, counts in batch.by_counter():
            self._counters[name].add(counts["value"], np.ones(len(counts)))
        self._header = ""
        self._accepted += len(batch.deals)
        self._tried += batch.tries
        return "".join(texts)

    def statistics(self) -> str:
        if not self._counters:
            return ""
        gap = "\n" if self._accepted and self._format != "none" else ""
        return self._aside(f"{gap}{summary_text(summary_frame(self._counters))}\n")

    def heading(self, seed: int) -> str:
        return heading(self._accepted, self._tried, seed)

    def _deal_texts(self, batch: LuaBatch) -> Iterator[str]:
        boards = range(self._accepted + 1, self._accepted + len(batch.deals) + 1)
        notes = self._notes(batch)
        if self._format == "PBNf":
            remarks = ["\n".join(notes.get(deal, ())) for deal in range(len(boards))]
            yield from pbn_writer.games(table_of(batch.deals).assign(board=boards, remarks=remarks))
            return
        deal_text = _DEAL_TEXTS[self._format]
        for deal, (board, hands) in enumerate(zip(boards, batch.deals.tolist(), strict=True)):
            yield deal_text(board, hands) + "".join(f"  {line}\n" for line in notes.get(deal, ()))

    def _notes(self, batch: LuaBatch) -> dict[int, list[str]]:
        """Gather the lines that follow each deal."""
        notes: defaultdict[int, list[str]] = defaultdict(list)
        for deal, remarks in batch.remarks.items() if self._with_remarks else ():
            notes[deal] += "\n".join(remarks).splitlines()
        if self._with_counts:
            for deal, counter, value, _ in batch.counts[batch.counts["deal"] != REFUSED].tolist():
                notes[deal].append(f"{batch.counters[counter]}: {value:.14g}")
        return notes
