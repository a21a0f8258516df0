"""How the move order's fitting samples real searches. A countdown that is not set never ends."""

from bridgelab.native.intrinsics import popcount, words_at
from bridgelab.native.jit import Record, helper
from bridgelab.solver.compiled.position import Position


@helper
def pause_if_due(state: Record, position: Position, need: int) -> bool:
    """Stop the search, with its table intact, and note where it was."""
    left = popcount(position.leader)
    state.countdowns[left] -= 1
    if state.countdowns[left] != 0:
        return False
    for place in range(4):
        state.paused_hands[place] = position[place]
    state.paused_need = need
    words_at(state.stop_flag)[0] = 1
    return True
