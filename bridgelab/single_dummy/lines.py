"""`lines`: which way to play the hand?"""

from __future__ import annotations

import itertools
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from bridgelab.analysis.comparison import RESUME_ADVICE, Comparison, comparison_of, resumable
from bridgelab.analysis.results import Terms
from bridgelab.analysis.scoresheet import Scoresheet
from bridgelab.analysis.stages import Stages
from bridgelab.analysis.subjects import ReportColumn, Subject
from bridgelab.arguments import quoted
from bridgelab.cards.contract import playable_contract
from bridgelab.cards.play import Line, Play, as_text
from bridgelab.errors import InputError, MisuseError
from bridgelab.frames.by_row import by_row
from bridgelab.frames.table import Deals, as_table, checked_hands, located, require_whole_deals
from bridgelab.frames.tricks import UNSOLVED
from bridgelab.single_dummy.line_search import Step, obstacle, outcome, steps_of
from bridgelab.solver.engine import Engine
from bridgelab.solver.positions import IMPOSSIBLE, digest_of, positions_after
from bridgelab.solver.result_grid import Cells, Folder, ResultGrid, WorkOptions
from bridgelab.stats import percent

MOST_LINES = 100
_DERAILED = 16
"""Added to declarer's tricks in a cell of the grid."""
_DEALS_TRIED = 100
"""A line that cannot be played on any of so many deals is taken to be a slip."""


def lines(
    deals: Deals,
    contract: Any,
    lines: Mapping[Hashable, Line],
    play: Line = "",
    *,
    vul: object = None,
    baseline: Hashable = None,
    jobs: int | None = None,
    progress: bool = True,
    executor: Any = None,
    checkpoint: Folder | None = None,
) -> Comparison:
    """Compare declarer's lines of play. Each is played as written, and then double dummy.

    A line gives the cards of all four players in turn, and has two words of its own. `?` is the
    card that is best for a defender who knows the rest of the line. `~HJ` is that card, unless an
    opponent has it beaten: then it is the cheapest winner, or if there is none the lowest card.

    Args:
        deals: A table, dealt with declarer's and dummy's hands fixed.
        contract: Such as "7NT by S"; or a column or expression with one for each deal.
        lines: Each line, under its name.
        play: The cards before the lines begin. Deals on which they cannot be played are dropped.
        vul: As for `compare`.
        baseline: The line that the others are set against; by default the best at IMPs.
        jobs, progress, executor, checkpoint: As for `solve`.

    >>> deals = bl.deal(10, N="AKQ.KT2.AK3.5432", S="432.AJ3.Q54.AKQJ", W="SJ", E="HQ")
    >>> ways = {"East": "SA ? S2 H2 ? ~HJ", "West": "SA ? S2 C2 ? CA ? H3 ? ~HT"}
    >>> bl.lines(deals, "7NT by S", ways, play="SJ").summary().makes.to_dict()
    {'East': 1.0, 'West': 0.0}
    """
    table = as_table(deals)
    require_whole_deals(table, "lines")
    hands, contracts = checked_hands(table), by_row(contract, table, playable_contract)
    positions, impossible = positions_after(table, hands, contracts, as_text(play))
    terms = Terms(_Lines({}), _declaring_side(positions), vul, baseline).checked()
    steps = _checked_lines(lines, positions)
    if baseline is not None and baseline not in list(lines):
        raise InputError(f"the baseline {quoted(baseline)} is not among the lines, {list(lines)}")
    asked = np.zeros((len(table), len(steps)), dtype=bool)
    asked[list(positions)] = True

    def pose(cells: Cells) -> _Trying:
        return _Trying([(positions[row], steps[at]) for row, at in zip(*cells, strict=True)])

    written = "; ".join(" ".join(step.word for step in line) for line in steps)
    subject = f"lines {written} after {digest_of(positions)}"
    grid = ResultGrid(hands, asked, [np.arange(len(steps))], pose, subject, table.attrs.get("seed"))

    def tricks() -> NDArray[np.int8]:
        return np.where(grid.found == UNSOLVED, grid.found, grid.found % _DERAILED)

    stages = Stages(table, dict.fromkeys(lines, contracts), terms, asked[:, 0], tricks)

    def finish() -> Comparison:
        finished = grid.found[(grid.found != UNSOLVED).all(axis=1)]
        derailed = dict(zip(lines, (finished >= _DERAILED).sum(axis=0).tolist(), strict=True))
        results = stages.results(table, list(lines), {IMPOSSIBLE: len(impossible)})
        return comparison_of(results.with_terms(subject=_Lines(derailed)))

    options = WorkOptions(jobs, progress, executor, checkpoint)
    return resumable(lambda: grid.solve(options, finish, RESUME_ADVICE, stages))


def _declaring_side(positions: dict[int, Play]) -> str:
    side, *others = {position.target.declarer.side for position in positions.values()}
    if others:
        raise InputError("the same side must declare on every deal, but both do: give one contract")
    return side


def _checked_lines(lines: object, positions: dict[int, Play]) -> list[list[Step]]:
    """Read each line, and refuse one that cannot be played."""
    if not isinstance(lines, Mapping) or not 1 <= len(lines) <= MOST_LINES:
        raise MisuseError(
            f'lines takes 1 to {MOST_LINES} lines by name, as in {{"finesse": "H2 ? ~HJ", '
            f'"drop": "HA ? H2 ? HK"}}, not {quoted(lines)}'
        )
    starts = list(itertools.islice(positions.values(), _DEALS_TRIED))
    found = []
    for name, line in lines.items():
        with located(f"the line {quoted(name)}"):
            found.append(steps_of(as_text(line), len(starts[0].cards)))
            if reason := obstacle(starts, found[-1]):
                raise InputError(f"{reason}. A line has each player's card, and goes on from play=")
    return found


@dataclass(frozen=True)
class _Trying:
    """The task of playing some lines, each from a position."""

    trials: list[tuple[Play, Sequence[Step]]]

    def __call__(self, engine: Engine) -> NDArray[np.int8]:
        outcomes = (outcome(start, steps, engine) for start, steps in self.trials)
        return np.array([tricks + _DERAILED * derailed for tricks, derailed in outcomes], np.int8)


@dataclass(frozen=True)
class _Lines(Subject):
    """The words of the report."""

    heading = "Line"

    derailed: dict[Hashable, int]
    """The number of deals, for each line."""

    def joined(self, later: Self) -> Self:
        return type(self)({name: n + later.derailed[name] for name, n in self.derailed.items()})

    def columns(self, sheet: Scoresheet) -> dict[str, ReportColumn]:
        shares = {name: percent(count / len(sheet)) for name, count in self.derailed.items()}
        return super().columns(sheet) | ({"Derailed": shares} if self._any_derailed else {})

    def cautions(self) -> list[str]:
        cautions = [
            "The defenders see all the cards, and know the line. Where it ends the play is double "
            "dummy, so a guess that it leaves for later is always right."
        ]
        if self._any_derailed:
            cautions.append(
                '"Derailed" is the share of the deals on which the best defence stops the line, '
                "as a ruff may. Double dummy takes over there, which may flatter the line."
            )
        return cautions

    @property
    def _any_derailed(self) -> bool:
        return any(self.derailed.values())
