"""How the move order's fitting samples real searches. A countdown that is not set never ends."""

from bridgelab.native.intrinsics import words_at
from bridgelab.native.jit import Record, helper
from bridgelab.solver.compiled.position import Goal, Position


@helper
def pause_if_due(state: Record, position: Position, goal: Goal) -> bool:
    """Stop the search, with its table intact, and note where it was."""
    state.countdowns[goal.left] -= 1
    if state.countdowns[goal.left] != 0:
        return False
    for index in range(4):
        state.paused_hands[index], state.paused_goal[index] = position[index], goal[index]
    words_at(state.stop_flag)[0] = 1
    return True
