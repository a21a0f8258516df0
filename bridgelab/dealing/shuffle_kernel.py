"""Shuffle and refuse, a block of deals at a time.

Seats are dealt one by one, and each clause is tested as soon as the seats that it mentions have
their cards. A deal that fails is dropped whole, so stopping early saves time and biases nothing.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from bridgelab.constraints.machine import run
from bridgelab.dealing.random_draws import draw_cards
from bridgelab.native.intrinsics import is_raised
from bridgelab.native.jit import helper, kernel

BLOCK = 256

STAGE = np.dtype(
    [
        ("seat", np.int64),
        ("fixed", np.int64),  # the cards that the seat is given
        ("draws", np.int64),  # how many more it needs
        ("clauses_end", np.int64),  # the clauses up to here can be tested once it has them
    ]
)


class Plan(NamedTuple):
    stages: Any
    free_cards: Any
    """The index of each card that is fixed in no hand."""
    clauses: Any
    """The first and last-plus-one instruction of each."""
    instructions: Any
    tables: Any


class Block(NamedTuple):
    """Scratch space. Deals that are still in the running are kept at the front."""

    hands: Any
    slots: Any
    """Which try each of them was, within the block, and so which deck is its own."""
    decks: Any
    registers: Any


def empty_block(registers: int) -> Block:
    return Block(
        hands=np.zeros((4, BLOCK), dtype=np.int64),
        slots=np.zeros(BLOCK, dtype=np.uint32),
        decks=np.zeros((BLOCK, 52), dtype=np.uint8),
        registers=np.zeros((registers, BLOCK)),
    )


@kernel("its dealer")
def shuffle(
    plan: Plan, block: Block, stream: Any, tries: int, stop_flag: int, deals: Any, try_numbers: Any
) -> int:
    """Make `tries` tries, or enough to fill `deals`. Gives the number accepted."""
    for slot in range(BLOCK):
        for place in range(len(plan.free_cards)):
            block.decks[slot, place] = plan.free_cards[place]
    accepted = 0
    for first_try in range(0, tries, BLOCK):
        if accepted == len(deals) or is_raised(stop_flag):
            break
        for deal in range(min(_try_block(plan, block, stream), len(deals) - accepted)):
            for seat in range(4):
                deals[accepted, seat] = block.hands[seat, deal]
            try_numbers[accepted] = first_try + block.slots[deal]
            accepted += 1
    return accepted


@helper
def _try_block(plan: Plan, block: Block, stream: Any) -> int:
    count = BLOCK
    for slot in range(BLOCK):
        block.slots[slot] = slot
    undealt, clause = len(plan.free_cards), 0
    for index in range(4):
        stage = plan.stages[index]
        for deal in range(count):
            drawn = draw_cards(stream, block.decks[block.slots[deal]], undealt, stage.draws)
            block.hands[stage.seat, deal] = stage.fixed | drawn
        undealt -= stage.draws
        while clause < stage.clauses_end and count:
            instructions = plan.instructions[plan.clauses[clause, 0] : plan.clauses[clause, 1]]
            register = run(instructions, plan.tables, block.hands, count, block.registers)
            count = _keep_passing(block, block.registers[register], count)
            clause += 1
    return count


@helper
def _keep_passing(block: Block, passed: Any, count: int) -> int:
    kept = np.uint64(0)
    for deal in range(count):  # no branch, since the processor could not predict it
        block.slots[kept] = block.slots[deal]
        for seat in range(4):
            block.hands[seat, kept] = block.hands[seat, deal]
        kept += np.uint64(passed[deal] != 0)
    return int(np.int64(kept))
