"""A way in to the constraint machine, which only other kernels can call."""

import numba

from bridgelab.constraints.machine import run


@numba.njit
def run_program(instructions, tables, hands, registers):
    return run(instructions, tables, hands, hands.shape[1], registers)
