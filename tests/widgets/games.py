"""Boards for the tests of the viewer."""

import bridgelab as bl
from tests.support import BOARD

RECORD = "DK D2 D9 D7 CK C4 C5 C3 C2 CA C7 CQ"
NAME = "<img src=x> $1$"
FREAK = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"


def played():
    """A board on which both sides go wrong at trick 2, and the record stops after trick 3."""
    return bl.frame(BOARD, dealer="S", vul="NS").assign(
        auction="1S Pass 2S Pass Pass Pass",
        alerts=f"1: five ♠ {NAME}\n3:",
        contract="2S by S",
        play=RECORD,
        result=7,
        player_E=NAME,
        remarks="Draw trumps.",
    )
