"""Which card to lead next. Nothing here can change a result, only the time that it takes.

A set of suits is a 1 in the lane of each, so `hand >> 1 & ACES` is the suits in which a hand has
the king, and `&` asks several such questions of all four suits at once.
"""

from bridgelab.native.intrinsics import first_bit, lane_popcounts
from bridgelab.native.jit import helper
from bridgelab.solver.position import ACES, LANE, Position, bottom, held, masters, top

VOID_COST = 4
"""An opponent who is void has about as many discards to choose from as from four cards."""
ACE_BONUS = 4


@helper
def choose_lead(position: Position, trumps: int, untried: int) -> int:
    leader, second, third, fourth = position
    ruffed = (~held(second) if second & trumps else 0) | (~held(fourth) if fourth & trumps else 0)
    safe = held(untried) & ~ruffed & ~trumps
    ruffs = safe & ~held(third) & held(leader & ~masters(leader)) if third & trumps else 0
    lead_low = ruffs or safe & _finesses(position)
    if lead_low:
        return bottom(untried & top(lead_low) * LANE)

    neutral = safe & ~_into_tenaces(position)
    strong = neutral & held(second) & held(fourth) & _two_of_top_three(leader | third)
    suits = strong or neutral or held(untried & trumps) or safe or held(untried)
    ace = _fewest_replies(position, suits)
    cards = untried & ace * LANE
    has_ace_or_king = leader & ace or cards & ace << 1
    return top(cards) if has_ace_or_king and not third & ace else bottom(cards)


@helper
def _finesses(position: Position) -> int:
    """Suits in which a lead goes through an honour, toward partner's."""
    leader, second, third, _ = position
    ours = leader | third
    king_over_ace = second & third >> 1
    ace_over_king = second >> 1 & third & (third >> 2 | ours >> 2 & ours >> 3)
    king_over_queen = second >> 2 & third >> 1 & (third >> 3 | ours >> 3 & ours >> 4)
    return (king_over_ace | ace_over_king | king_over_queen) & _guarded(second) & _guarded(third)


@helper
def _into_tenaces(position: Position) -> int:
    """Suits in which leading gives up the ace or king's place over the last player's honour."""
    leader, _, third, fourth = position
    ace_over_king = leader & fourth >> 1
    king_over_ace = leader >> 1 & fourth & ~((leader | third) >> 2)
    return (ace_over_king | king_over_ace) & _guarded(leader) & _guarded(fourth)


@helper
def _guarded(hand: int) -> int:
    """Suits of two or more cards."""
    return held(lane_popcounts(hand) & 14 * ACES)


@helper
def _two_of_top_three(cards: int) -> int:
    return cards & cards >> 1 | (cards | cards >> 1) & cards >> 2


@helper
def _fewest_replies(position: Position, suits: int) -> int:
    """The suit that leaves the opponents least choice, since that makes the smallest proof."""
    leader, second, third, fourth = position
    costs = ACE_BONUS * (ACES & ~(leader | third))
    for opponent in (second, fourth):
        costs += lane_popcounts(opponent) + VOID_COST * (ACES & ~held(opponent))
    choice, least = 0, LANE
    while suits:
        ace = top(suits)
        suits ^= ace
        cost = costs >> first_bit(ace) & LANE
        if cost < least:
            choice, least = ace, cost
    return choice
