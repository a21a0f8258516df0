"""Tables whose results are made up, so that nothing needs solving."""

import numpy as np
import pytest

import bridgelab as bl
from tests.support import BOARD

MADE_UP = pytest.mark.filterwarnings("ignore:bridgelab cannot vouch")
_ONE_BOARD = bl.frame(BOARD)


def stored(notrump, spades=0, **columns):
    copies = _ONE_BOARD.iloc[np.zeros(len(notrump), dtype=int)].reset_index(drop=True)
    boards = bl.frame(copies[[*"NESW"]])
    return boards.assign(NT_by_S=notrump, S_by_S=spades, **columns)
