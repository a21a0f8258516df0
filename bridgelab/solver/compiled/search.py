"""The search: can the leader's side take `need` of the remaining tricks?

A result is `MADE` or not, together with the *deciding cards*: the top few of each suit, down to
the lowest whose rank mattered. The result holds for every position of the same shape in which
those cards lie in the same hands.
"""

from collections.abc import Callable

from numba import int64

from bridgelab.native.intrinsics import is_raised, popcount
from bridgelab.native.jit import Record, helper, spliced, subroutine
from bridgelab.solver.compiled import lists, patterns
from bridgelab.solver.compiled.move_order import first_choice, next_choice, summarise_suits
from bridgelab.solver.compiled.patterns import MADE, UNKNOWN
from bridgelab.solver.compiled.pausing import pause_if_due
from bridgelab.solver.compiled.position import (
    FOURTH,
    LANE,
    LEAD,
    SECOND,
    THIRD,
    Position,
    Trick,
    above,
    after_card,
    after_trick,
    before_trick,
    bottom,
    run_around,
    run_from,
    run_tops,
    shape_of,
    suit_of,
)
from bridgelab.solver.compiled.sure_tricks import sure_result

Step = Callable[[Record, Position, int, int, Trick], int]


@subroutine
def search(state: Record, position: Position, need: int, barred: int) -> int:
    """`need` is from 1 to the tricks left. `barred` cards may not be played to this trick."""
    shape = shape_of(position)
    # 1. Try to avoid searching. Neither short cut knows about barred cards.
    if barred == 0:
        start = lists.first_in_bucket(state, shape)
        result = sure_result(position, state.trumps, need)
        if result == UNKNOWN:
            result = patterns.look_up(state, start, position, shape, need)
        if result != UNKNOWN:
            return result
    # 2. After a stop, results mean nothing: hurry back up, and store none of them.
    if is_raised(state.stop_flag) or pause_if_due(state, position, need):
        return 0
    summarise_suits(state, position, need)
    no_cards = int64(0)
    result = _play_trick(
        state, position, need, barred, Trick(no_cards, no_cards, no_cards, no_cards)
    )
    # 3. Remember the result for every position that shares the deciding cards.
    if barred == 0 and not is_raised(state.stop_flag):
        result = _without_implied_cards(position, result)
        patterns.store(state, position, shape, need, result)
    return result


def _turn(place: int, play_on: Step) -> Step:
    """The code for one place in the trick. Each place gets its own, and so its own shortcuts."""
    goal = MADE if place in (LEAD, THIRD) else 0

    @spliced
    def turn(state: Record, position: Position, need: int, barred: int, trick: Trick) -> int:
        hand, trumps = position[place], state.trumps
        playable = (hand & trick.suit or hand) & ~barred
        untried = run_tops(playable)  # of cards that touch, one stands for all
        choice = first_choice(state, position, trick, place, untried)
        failures = 0
        while True:
            run = run_from(choice, playable)
            # Fewest cards become deciding if a run wins with its top, and loses with its bottom.
            card = choice if _likely_winner(position, trumps, trick, place, choice) else bottom(run)
            state.cards_played += 1
            result = play_on(state, position, need, barred, after_card(trick, card, place, trumps))
            # One good card is a proof by itself.
            if result & MADE == goal:
                return result
            # The rest of the run fails too, but only where it still touches: if some of its cards
            # are deciding, all must be.
            failures |= result | run if result & run else result
            untried ^= choice
            # If this card's rank did not matter, all the small cards of its suit fail alike.
            if result & card == 0:
                untried &= result | ~suit_of(card)
            if not untried:
                return failures
            choice = next_choice(state, position, place, untried)

    return turn


@helper
def _likely_winner(position: Position, trumps: int, trick: Trick, place: int, card: int) -> bool:
    opponents = (position.second if place == LEAD else 0) | (
        position.third if place == SECOND else position.fourth if place != FOURTH else 0
    )
    return (after_card(trick, card, place, trumps).best == card) & (opponents & above(card) == 0)


@spliced
def _next_trick(state: Record, position: Position, need: int, barred: int, trick: Trick) -> int:
    """Search on from the side of the trick's winner, and translate the result back."""
    lost = trick.winner & 1
    winners_need = popcount(position.leader) - need if lost else need - 1
    result = MADE
    if winners_need > 0:
        result = search(state, after_trick(position, trick), winners_need, int64(0))
        result = before_trick(result, trick)
    won_by_rank = trick.cards & suit_of(trick.best) != trick.best
    if won_by_rank:
        result |= trick.best | above(trick.best)
    return result ^ MADE if lost else result


_play_trick = _turn(LEAD, _turn(SECOND, _turn(THIRD, _turn(FOURTH, _next_trick))))


@helper
def _without_implied_cards(position: Position, result: int) -> int:
    """Once the rest of a suit is placed, the shape says who has the run at its bottom."""
    live = position.leader | position.second | position.third | position.fourth
    for shift in range(0, 64, 16):
        if result & LANE << shift:
            last, owner = bottom(live & LANE << shift), 0
            for hand in position:
                owner = hand if hand & last else owner
            result &= ~run_around(last, owner)
    return result
