"""Dealing by shuffling and refusing."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bridgelab.cards.bits import HAND_SIZE, PACK
from bridgelab.cards.seats import SEATS, Seat
from bridgelab.constraints.nodes import Node, clauses, seats_of
from bridgelab.constraints.program import ProgramBuilder
from bridgelab.dealing.shuffle_kernel import BLOCK, STAGE, Plan, empty_block, shuffle
from bridgelab.work.chunks import StopFlag


class Shuffler:
    """A `Sampler` for any constraint. `fixed` holds the cards given to each seat."""

    tries_per_chunk = 512 * BLOCK
    share = 1.0

    def __init__(
        self, where: Node | None, fixed: Sequence[int], counted: Sequence[Seat] = ()
    ) -> None:
        untested = {clause: seats_of(clause) for clause in clauses(where)} if where else {}
        program = ProgramBuilder()
        stages, ranges, dealt = [], [], set()
        order = _dealing_order(list(untested.values()), fixed)
        for seat in dict.fromkeys([*counted, *order]):
            dealt.add(seat)
            for clause in [clause for clause, seats in untested.items() if seats <= dealt]:
                ranges.append(program.add(clause))
                del untested[clause]
            cards = fixed[seat.number]
            stages.append((seat.number, cards, HAND_SIZE - cards.bit_count(), len(ranges)))
        self._registers = program.registers
        self._plan = Plan(
            stages=np.array(stages, dtype=STAGE),
            counted=len(counted),
            free=PACK - sum(fixed),
            clauses=np.array(ranges, dtype=np.int64).reshape(-1, 2),
            instructions=program.instructions(),
            tables=program.tables(),
        )

    def sample(
        self, stream: NDArray[np.uint64], most: int, stop: StopFlag
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        room = min(most, self.tries_per_chunk)
        deals, try_numbers = np.empty((room, 4), np.int64), np.empty(room, np.int64)
        block = empty_block(self._registers)
        starts = self._counted_hands(stream)
        count = shuffle(self._plan, block, starts, stream, stop.address, deals, try_numbers)
        return deals[:count].copy(), try_numbers[:count].copy()

    def _counted_hands(self, stream: NDArray[np.uint64]) -> NDArray[np.int64]:
        """For each try, the cards of the seats that are not shuffled: here, none."""
        return np.empty((self.tries_per_chunk, 0), dtype=np.int64)


def _dealing_order(mentions: list[frozenset[Seat]], fixed: Sequence[int]) -> list[Seat]:
    """Order the seats: whole fixed hands, which cost nothing, then those that settle a clause."""

    def urgency(seat: Seat) -> tuple[bool, int]:
        company = min((len(seats) for seats in mentions if seat in seats), default=len(SEATS) + 1)
        return fixed[seat.number].bit_count() < HAND_SIZE, company

    return sorted(SEATS, key=urgency)
