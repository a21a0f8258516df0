"""Links to Bridge Base Online's hand viewer, which hold their deal. Nothing is fetched."""

import re
from urllib.parse import unquote, unquote_plus

from bridgelab.cards.seats import SEATS
from bridgelab.errors import InputError
from bridgelab.formats.lin.writer import SEAT_ORDER

_LINK = re.compile(
    r"^[ \t]*[^|\s?]*\?(?P<query>(?:[^|\s&]*+&)*(?:amp;)?(?:lin|[nesw])=.*)$", re.I | re.MULTILINE
)
_EXPLANATION = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)")


def is_link(text: str) -> bool:
    return bool(re.match(r"\s*https?://", text, re.IGNORECASE) or _LINK.match(text))


def without_links(text: str) -> str:
    """Put LIN in the place of each line that is a link."""
    text = _LINK.sub(lambda link: _as_lin(link["query"]), text) if "?" in text else text
    if re.match(r"\s*https?://", text, re.IGNORECASE):
        raise InputError(
            "only a handviewer link with lin=, or with hands in n=, e=, s= and w=, holds its "
            "deal: download the file"
        )
    return text


def _as_lin(query: str) -> str:
    if lin := re.search(r"(?:^|[&;])lin=(.*)", query, re.IGNORECASE):
        # In a link that was never encoded, a plus sign is a plus sign.
        text = unquote(lin[1]) if "|" in lin[1] else unquote_plus(lin[1].partition("&")[0])
        return " ".join(text.splitlines()).strip().removesuffix("|") + "|"
    parts = (part.partition("=") for part in re.split("&(?:amp;)?", query))
    given = {name.lower(): _value(value) for name, _, value in parts}
    board, dealer = given.get("b", ""), given.get("d", "")[:1].upper()
    if not dealer and re.fullmatch("[0-9]{1,9}", board):
        dealer = SEATS[(int(board) - 1) % 4]
    if dealer not in SEAT_ORDER:
        raise InputError(f"d={given['d'][:20]} is not a dealer: use n, e, s or w")
    seats = SEAT_ORDER.lower()
    hands = ",".join(given.get(seat, "").upper() for seat in seats)
    pairs = {
        "pn": ",".join(given.get(f"{seat}n", "").replace(",", " ") for seat in seats),
        "md": f"{SEAT_ORDER.index(dealer) + 1 if dealer else 0}{hands}",
        "ah": board and f"Board {board}",
        "sv": given.get("v"),
        "mb": _EXPLANATION.sub(r"|an|\1|mb|", given.get("a", "")),
        "pc": given.get("p"),
        "mc": given.get("c"),
    }
    return "".join(f"{key}|{value}|" for key, value in pairs.items() if value)


def _value(text: str) -> str:
    """A parameter's text. A plus sign stands for a space, except in such as "5+ hearts"."""
    return " ".join(unquote(re.sub(r"(?<!\d)\+", " ", text)).replace("|", " ").split())
