"""An auction from its calls, in the ways that people type them."""

import re

from bridgelab.cards.auction import Auction, as_call
from bridgelab.cards.seats import Seat
from bridgelab.errors import InputError

LONGEST_AUCTION = 5_000
"""Characters. The longest legal auction has 319 calls."""

_DASH = "[-\u2013\u2014]"
_WORD = re.compile(r"(?i)all\s+pass|[()]|[1-7]\s*(?:nt\b|[♠♥♦♣])|[^-\u2013\u2014\s,;:()!*.\ufe0f]+")


def typed_auction(text: str, dealer: Seat) -> Auction:
    """Read "1NT P 2C P", or one side's calls as in "1N-2C; 2H-3N", or "(1H) 1S (2H) X".

    >>> print(typed_auction("1N-2C; (x) 2H-3N ap", Seat.S))
    1NT Pass 2C X 2H Pass 3NT Pass Pass Pass
    """
    if len(text) > LONGEST_AUCTION:
        raise InputError(f"an auction may have {LONGEST_AUCTION:,} characters, not {len(text):,}")
    words = ["".join(word.split()) for word in _WORD.findall(text)]
    ends = bool(words) and words[-1].upper() in ("AP", "ALLPASS")
    written: list[tuple[str, bool]] = []
    bracketed = False
    for word in words[: len(words) - ends]:
        if word in ("(", ")"):
            bracketed = word == "("
        elif call := as_call(word):
            written.append((call, bracketed))
        else:
            raise InputError(
                f"{word!r} in the auction {text!r} is not a call: write a bid such as 1NT or 2H, "
                "or P, X or XX, and AP only at the end"
            )
    calls = [call for call, _ in written]
    if "(" in words or _is_one_side(text, calls):
        calls = []
        for call, is_theirs in written:  # where a side calls twice running, the other has passed
            calls += ["Pass"] * (len(calls) % 2 != (is_theirs != written[0][1])) + [call]
    try:
        auction = Auction(dealer, tuple(calls))
    except InputError as error:
        raise InputError(f"in the auction {' '.join(calls)!r}, {error}") from None
    return auction.closed() if ends else auction


def _is_one_side(text: str, calls: list[str]) -> bool:
    """Whether dashes or short rounds are used, and one side alone could have made the calls."""
    if ";" in text:
        in_pairs = len(_WORD.findall(text.partition(";")[0])) <= 2
    else:
        in_pairs = bool(re.search(_DASH, text))
    after_opening = calls[calls[:1] == ["Pass"] :]
    return in_pairs and not {"X", "XX"} & set(calls) and "Pass" not in after_opening[:-1]
