"""PBN's Auction and Play sections, to and from the columns `auction`, `alerts` and `play`."""

import re
from collections.abc import Iterator, Mapping, Sequence

from bridgelab.cards.auction import as_call, completed
from bridgelab.cards.card import Card
from bridgelab.cards.play import winning_place
from bridgelab.cards.seats import Seat, Strain
from bridgelab.errors import InputError

_WORD = re.compile(r"=(\d+)=|\$\d+|([!?]+)|([^\s=!?$]+)")


def read_auction(section: str, notes: Sequence[str]) -> tuple[int, list[str], dict[int, str]]:
    """How many seats are skipped with a dash, the calls, and their notes by number from 1.

    Stray words are passed over, but not a damaged bid, which would move every later call.
    """
    texts = {number.strip(): text for number, _, text in (note.partition(":") for note in notes)}
    calls: list[str] = []
    alerts: dict[int, str] = {}
    skipped = 0
    for note, _, word in _WORD.findall(section):
        if note and calls:
            parts = alerts.get(len(calls)), texts.get(note, "").strip()
            alerts[len(calls)] = "; ".join(filter(None, parts))
        elif word.upper() == "AP":
            calls += completed(calls[-4:])[len(calls[-4:]) :]
        elif call := as_call(word):
            calls.append(call)
        elif word[:1].isdigit():
            raise InputError(f"{word[:20]!r} is not a bid")
        skipped += word == "-" and not calls
    return skipped, calls, alerts


def auction_lines(calls: Sequence[str], alerts: Mapping[int, str]) -> tuple[list[str], list[str]]:
    """The section's lines, and the values of its Note tags."""
    numbers = {place: number for number, place in enumerate(sorted(alerts), 1)}
    words = [
        f"{call} ={numbers[place]}=" if place in numbers else call
        for place, call in enumerate(calls, 1)
    ]
    lines = [" ".join(words[start : start + 4]) for start in range(0, len(words), 4)]
    ending = [] if completed(calls) == list(calls) else ["*"]
    return lines + ending, [f"{number}:{alerts[place]}" for place, number in numbers.items()]


def read_play(section: str, strain: Strain | None, leader: int) -> list[Card]:
    """In playing order. In the section each column is one seat, whoever leads.

    `leader` is the column of the opening lead.
    """
    words = [word for _, _, word in _WORD.findall(section.partition("*")[0]) if word not in "+^I"]
    cards: list[Card] = []
    for start in range(0, len(words), 4):
        if start and strain is None:
            raise InputError("without a contract the order of the cards is unknown")
        by_seat = [*words[start : start + 4], "-", "-", "-"]
        for turn in range(4):
            word = by_seat[(leader + turn) % 4]
            if not word.strip("-"):
                return cards
            cards.append(Card(word.lstrip("^RL") or word))
        leader += winning_place(cards[-4:], strain or Strain.NT)
    return cards


def play_lines(cards: Sequence[Card], strain: Strain) -> Iterator[str]:
    leader = 0
    for start in range(0, len(cards), 4):
        trick = cards[start : start + 4]
        in_order = [*map(str, trick), "-", "-", "-"][:4]
        yield " ".join(in_order[(seat - leader) % 4] for seat in range(4))
        leader += winning_place(trick, strain)
    if len(cards) < 52:
        yield "*"


def first_seat(value: str) -> Seat | None:
    return Seat(value) if value.strip() not in ("", "?", "-") else None
