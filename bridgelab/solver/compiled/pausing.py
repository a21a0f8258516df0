"""How the move order's fitting samples real searches. Both hooks do nothing until they are set."""

from typing import Any

from llvmlite import ir
from numba import from_dtype

from bridgelab.native.intrinsics import operation, words_at
from bridgelab.native.jit import Record, helper, subroutine
from bridgelab.solver.compiled import patterns
from bridgelab.solver.compiled.position import Goal, Position
from bridgelab.solver.compiled.state import STATE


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


@subroutine
def look_up_in_paused(state: Record, position: Position, shape: int, goal: Goal) -> int:
    """Let a trial read the table of a paused search, while it stores only in its own."""
    return patterns.look_up(_state_at(state.paused_state), position, shape, goal)


@operation(gives=from_dtype(STATE))
def _state_at(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, ir.ArrayType(ir.IntType(8), STATE.itemsize).as_pointer())
