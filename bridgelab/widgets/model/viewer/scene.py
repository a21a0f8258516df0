"""Everything that the page draws, as plain data. A hidden card or answer is not in it."""

from collections.abc import Mapping

from bridgelab.cards.bits import MISSING
from bridgelab.cards.card import Card
from bridgelab.cards.contract import Target
from bridgelab.cards.hand import Hand
from bridgelab.cards.play import Play
from bridgelab.cards.seats import SEATS, STRAINS, SUITS, Seat
from bridgelab.frames.game_diagram import AUCTION_SEATS, TABLE_SEATS, card_face
from bridgelab.frames.games import Game, counted_tricks
from bridgelab.widgets.model.background import Data
from bridgelab.widgets.model.viewer import commentary
from bridgelab.widgets.model.viewer.boards import title_of
from bridgelab.widgets.model.viewer.viewing import ROLES, Viewing, goal_of

MOST_LISTED_BOARDS = 300
_VULNERABLE = {"none": "Nobody", "NS": "NS", "EW": "EW", "both": "Both"}


def scene_of(viewing: Viewing) -> Data:
    """Describe the board in view. `Board` in `scene.d.ts` gives the shape of the result."""
    game, goal, play, boards = viewing.game, viewing.goal, viewing.play, viewing.boards
    facts = [
        game.dealer and f"Dealer {game.dealer.full_name}",
        game.vul and f"{_VULNERABLE[game.vul]} vulnerable",
    ]
    states = _card_states(viewing, play) if play else {}
    notes = [game.text("label"), game.text("remarks")] if viewing.shows_answers else []
    return {
        "place": viewing.board,
        "count": len(boards),
        "titles": boards.titles if len(boards) <= MOST_LISTED_BOARDS else [],
        "title": title_of(game, viewing.board),
        "facts": [*filter(None, facts)],
        "contract": goal.symbols if goal else "",
        "standing": commentary.standing(viewing),
        "roles": [{"role": role, "label": _role_label(role, play)} for role in ROLES],
        "role": viewing.role,
        "answers": viewing.answers_wanted,
        "hands": [_hand(viewing, seat, states) for seat in SEATS],
        "trick": _trick(play) if play else [],
        "status": commentary.status(viewing),
        "remark": commentary.remark(viewing),
        "can": _possible_steps(viewing),
        "solved": _trick_table(viewing) if viewing.shows_answers else None,
        "auction": _auction(game),
        "tricks": _tricks(viewing),
        "mistakes": commentary.mistakes(viewing),
        "traveller": _traveller(viewing),
        "notes": [*filter(None, notes)],
    }


def _role_label(role: str, play: Play | None) -> str:
    if role == "all":
        return "All four hands"
    kind = "Declarer" if role == "declarer" else "Defender"
    return f"{kind} ({play.target.declarer.after(ROLES[role][0]).full_name})" if play else kind


def _hand(viewing: Viewing, seat: Seat, states: Mapping[Card, Data]) -> Data:
    game, play, hidden = viewing.game, viewing.play, seat in viewing.hidden
    bits = game.hands[seat.number]
    parts = (
        {play.target.declarer: "declarer", play.target.declarer.partner: "dummy"} if play else {}
    )
    hand: Data = {
        "seat": seat.full_name,
        "player": game.players[seat.number],
        "part": parts.get(seat, ""),
        "dealer": seat is game.dealer,
        "vulnerable": bool(game.vul and game.vul.includes(seat.side)),
        "turn": bool(play and play.tricks_left and play.to_play is seat),
        "hidden": hidden,
        "points": "",
        "suits": [],
        "backs": 0,
    }
    if bits == MISSING:
        return hand
    dealt = Hand.from_bits(bits)
    if hidden:
        return hand | {"backs": len(dealt.cards) - (play.seats.count(seat) if play else 0)}
    suits = [
        {
            "symbol": suit.symbol,
            "cards": [
                {"code": str(card), "name": card_face(card), **states.get(card, {})}
                for card in dealt.suit(suit).cards[::-1]
            ],
        }
        for suit in SUITS[::-1]
    ]
    return hand | {"points": f"{dealt.hcp} HCP", "suits": suits}


def _card_states(viewing: Viewing, play: Play) -> dict[Card, Data]:
    """Say which cards are gone and which can be played, with their marks."""
    states: dict[Card, Data] = {card: {"gone": True} for card in play.cards}
    if viewing.is_engines_turn:
        return states
    goal, (cards, played) = viewing.goal, viewing.progress
    totals = viewing.solutions.totals(play) if viewing.shows_answers else {}
    best = viewing.solutions.best_cards(play)
    for card in play.legal.cards:
        states[card] = {"legal": True}
        if goal and totals:
            following = card in cards[played : played + 1]
            states[card] |= {
                "mark": goal.mark(totals[card]),
                "best": card in best,
                "next": following,
            }
    return states


def _trick(play: Play) -> list[Data]:
    """A finished trick stays in the middle until the next is led."""
    done = play.finished[-1] if play.finished and not play.trick else None
    leader, cards = (done.leader, done.cards) if done else (play.leader, play.trick)
    return [
        {
            "seat": leader.after(place).full_name,
            "name": card_face(card),
            "lost": bool(done and leader.after(place) is not done.winner),
        }
        for place, card in enumerate(cards)
    ]


def _possible_steps(viewing: Viewing) -> dict[str, bool]:
    (cards, played), play = viewing.progress, viewing.play
    return {
        "back": played > 0,
        "forward": played < len(cards),
        "best": bool(play and viewing.solutions.totals(play) and not viewing.is_engines_turn),
        "mistake": viewing.next_mistake is not None,
        "return": viewing.has_left_the_record,
    }


def _trick_table(viewing: Viewing) -> Data | None:
    if not (solved := viewing.solutions.table):
        return None
    tricks, in_force = solved.tricks, viewing.goal and viewing.goal.target

    def cell(target: Target) -> Data:
        label = f"{target.strain.symbol} by {target.declarer}: {counted_tricks(tricks[target])}"
        return {
            "target": str(target),
            "label": label,
            "tricks": tricks[target],
            "makes": tricks[target] >= 7,
            "chosen": target == in_force,
        }

    score = solved.number("par_score")
    return {
        "strains": [strain.symbol for strain in STRAINS],
        "rows": [
            {"seat": str(seat), "cells": [cell(Target(strain, seat)) for strain in STRAINS]}
            for seat in TABLE_SEATS
        ],
        "par": [] if score is None else [f"Par NS {score}", *solved.par_contracts],
    }


def _auction(game: Game) -> Data | None:
    if not game.calls:
        return None
    alerts = game.alerts
    calls = [{"call": call, "alert": alerts.get(place)} for place, call in enumerate(game.calls)]
    return {
        "seats": [seat.full_name for seat in AUCTION_SEATS] if game.dealer else [],
        "blanks": AUCTION_SEATS.index(game.dealer or Seat.W),
        "calls": calls,
    }


def _tricks(viewing: Viewing) -> Data | None:
    """List the line trick by trick, in a column for each seat."""
    played = viewing.progress.played
    line = viewing.whole_line if commentary.may_look_ahead(viewing) else viewing.play
    if not (line and line.cards):
        return None
    costs = {mistake.number: mistake.cost for mistake in viewing.mistakes}
    winners = [trick.winner for trick in line.finished]
    rows: list[list[Data | None]] = [[None] * 4 for _ in range(0, len(line.cards), 4)]
    for place, (card, seat) in enumerate(zip(line.cards, line.seats, strict=True)):
        rows[place // 4][AUCTION_SEATS.index(seat)] = {
            "name": card_face(card),
            "played": place + 1,
            "led": place % 4 == 0,
            "won": [seat] == winners[place // 4 :][:1],
            "cost": costs.get(place, 0),
        }
    as_recorded = viewing.record and line.cards == viewing.record[: len(line.cards)]
    return {
        "title": "The play" if as_recorded else "Your line",
        "seats": [seat.full_name for seat in AUCTION_SEATS],
        "rows": rows,
        "played": played,
    }


def _traveller(viewing: Viewing) -> Data | None:
    """List the board's games, in those columns that any of them fills."""
    if len(viewing.games) == 1:
        return None
    lines = [_traveller_line(game, place) for place, game in enumerate(viewing.games)]
    columns = [name for name in lines[0] if any(line[name] for line in lines)]
    columns = columns if viewing.shows_answers else ["Table", "Contract"]
    rows = [[line[name] for name in columns] for line in lines]
    return {"columns": columns, "rows": rows, "chosen": viewing.table}


def _traveller_line(game: Game, place: int) -> dict[str, str]:
    pairs = " v ".join(filter(None, [game.text("ns_pair"), game.text("ew_pair")]))
    names = " & ".join(filter(None, game.players[::2]))
    goal, tricks = goal_of(game), game.number("result")
    score = commentary.recorded_score(game)
    return {
        "Table": pairs or game.text("room") or names or str(place + 1),
        "Contract": goal.symbols if goal else game.text("contract"),
        "Lead": card_face(game.lead) if game.lead else "",
        "Result": goal.mark(tricks) if goal and tricks is not None else "",
        "NS score": "" if score is None else str(score),
        "NS %": game.rounded("ns_percent", 0) or game.rounded("ns_awarded", 0),
        "NS IMPs": game.rounded("ns_imps", 1),
        "Times": game.text("multiplicity"),
    }
