"""`leads`: which card?"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bridgelab.analysis.comparison import RESUME_ADVICE, Comparison, comparison_of, resumable
from bridgelab.analysis.results import Terms
from bridgelab.analysis.scoresheet import IMPS, as_scoring
from bridgelab.analysis.stages import Stages
from bridgelab.analysis.standard_leads import standard_leads
from bridgelab.analysis.subjects import Cards, DeclarersCards
from bridgelab.cards.card import Card
from bridgelab.cards.contract import playable_contract
from bridgelab.cards.play import Line, Play, as_text
from bridgelab.errors import InputError
from bridgelab.frames.boards import row_name
from bridgelab.frames.by_row import by_row
from bridgelab.frames.table import Deals, as_table, checked_hands, require_whole_deals
from bridgelab.solver.positions import IMPOSSIBLE, digest_of, positions_after, runs
from bridgelab.solver.questions import Questions, pose
from bridgelab.solver.result_grid import Cells, Folder, Mask, ResultGrid, WorkOptions


def leads(
    deals: Deals,
    contract: Any,
    play: Line = "",
    *,
    vul: object = None,
    baseline: str | Card | None = None,
    until: str | None = None,
    cards: str = "all",
    jobs: int | None = None,
    progress: bool = True,
    executor: Any = None,
    checkpoint: Folder | None = None,
) -> Comparison:
    """Try each card of the hand on lead, which must be the same on every deal.

    Args:
        deals: A table, dealt with that hand fixed.
        contract: Such as "3NT by S"; or a column or expression with one for each deal.
        play: Cards already played, to rank the next card of whoever is then to play. Deals on
            which they cannot be played are dropped, and counted.
        vul: As for `compare`.
        baseline: The card that the others are set against; by default the best at IMPs, or at the
            scoring of `until`.
        until: "imps" or "matchpoints": solve only as many of the deals as that verdict needs, and
            give up each card once it is beaten. Only that scoring then gets a verdict. At IMPs, a
            long run counts overtricks on only some of the deals.
        cards: "all", or "standard" for only the card that a book would lead from each suit.
        jobs, progress, executor, checkpoint: As for `solve`.

    >>> deals = bl.deal(5, W="AKQ.AKQ.AKQ.AKQJ")
    >>> bl.leads(deals, "3NT by S").summary().loc["SA", ["tricks", "beats"]].tolist()
    [13.0, 1.0]
    """
    table = as_table(deals)
    require_whole_deals(table, "leads")
    contracts = by_row(contract, table, playable_contract)
    hands = checked_hands(table)
    positions, impossible = positions_after(table, hands, contracts, as_text(play))
    first = _the_same_choice(table, positions)
    touching = _runs_to_try(list(positions.values()), cards)
    names = [card for run in touching for card in run]
    if baseline is not None:
        baseline = str(Card(str(baseline).partition("/")[0]))  # as in "SK/SQ"
        if baseline not in names:
            raise InputError(
                f"the baseline {baseline} is not among the cards to try, {' '.join(names)}"
            )
    side = first.to_play.side
    kind = DeclarersCards if side == first.target.declarer.side else Cards
    terms = Terms(
        kind(touching, on_lead=not first.trick), side, vul, baseline, until=until
    ).checked()
    choices = [run[0] for run in touching]
    usable = np.isin(np.arange(len(table)), [*positions])

    def found() -> NDArray[np.int8]:
        in_full, capped = np.hsplit(grid.found, 2)
        return np.where(stages.capped[:, np.newaxis], capped, in_full)

    at_imps = until is not None and as_scoring(until) is IMPS
    stages = Stages(
        table,
        dict.fromkeys(choices, contracts),
        terms,
        usable,
        found,
        samples_overtricks=at_imps and not any(one.doubled for one in contracts.distinct),
    )
    needed = contracts.each(lambda one: one.tricks_needed, 0)
    seed = table.attrs.get("seed")
    grid = _grid(hands, positions, [*map(Card, choices)], stages.capped, needed, seed)

    def finish() -> Comparison:
        dropped = {IMPOSSIBLE: len(impossible)}
        return comparison_of(stages.results(table, names, dropped))

    options = WorkOptions(jobs, progress, executor, checkpoint)
    return resumable(
        lambda: grid.solve(options, finish, RESUME_ADVICE, (np.tile(cells, 2) for cells in stages))
    )


def _runs_to_try(positions: Sequence[Play], cards: str) -> list[list[str]]:
    """Choose the cards to try. Those that touch are put together, and only the first is solved."""
    first = positions[0]
    if not isinstance(cards, str) or cards not in ("all", "standard"):
        raise InputError(f'cards must be "all" or "standard", not {cards!r}')
    if cards == "all":
        return [[*map(str, run)] for run in _touching(positions)]
    if first.trick or first.declarer_side_leads:
        raise InputError(
            f'cards="standard" is for a defender who leads to a trick, which '
            f"{first.to_play.full_name} is not: leave it out to try every card"
        )
    strains = {position.target.strain for position in positions}
    leads = {card for strain in strains for card in standard_leads(first.hand, strain)}
    return [[str(card)] for card in sorted(leads, reverse=True)]


def _grid(
    hands: NDArray[np.int64],
    positions: dict[int, Play],
    cards: list[Card],
    capped: Mask,
    needed: NDArray[Any],
    seed: object,
) -> ResultGrid:
    """Make the grid of results, with a column for each of the cards, and then one more for each.

    The `capped` rows use the second columns, which count no further than the tricks `needed`. Kept
    apart, such counts cannot be taken for full ones by another run with the same checkpoint.
    """
    is_cap = np.repeat([False, True], len(cards))
    asked = np.zeros((len(hands), len(is_cap)), dtype=bool)
    asked[list(positions)] = capped[list(positions), np.newaxis] == is_cap

    def pose_cells(cells: Cells) -> Questions:
        rows, columns = cells
        plays = [
            positions[row].after_card(cards[at % len(cards)])
            for row, at in zip(*cells, strict=True)
        ]
        return pose(plays, most=np.where(is_cap[columns], needed[rows], 13))

    subject = f"cards {' '.join(map(str, cards))} after {digest_of(positions)}"
    return ResultGrid(hands, asked, [np.arange(len(is_cap))], pose_cells, subject, seed)


def _the_same_choice(table: pd.DataFrame, positions: dict[int, Play]) -> Play:
    first_row, first = next(iter(positions.items()))
    if not first.legal:
        raise InputError("all the cards have been played, so there is none to choose")
    for row, position in positions.items():
        if (position.to_play, position.legal) != (first.to_play, first.legal):
            raise InputError(
                f"the same cards must be on offer on every deal, but {first.to_play.full_name} "
                f"chooses from {first.legal} on {row_name(table, first_row)}, and "
                f"{position.to_play.full_name} from {position.legal} on {row_name(table, row)}: "
                f'fix that hand, as in bl.deal(1000, ..., {first.to_play}="{first.hand}")'
            )
    return first


def _touching(positions: Sequence[Play]) -> list[list[Card]]:
    """The legal cards from the top, in runs that no card still out on any deal comes between."""
    live = 0
    for position in positions:
        live |= sum(position.hands)
    return [run[::-1] for run in reversed(runs(positions[0], live))]
