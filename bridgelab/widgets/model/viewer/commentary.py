"""What the card table says: whose turn it is, how the contract stands, and which cards cost."""

from collections.abc import Iterable
from typing import Any

from bridgelab.analysis.scoring import score
from bridgelab.cards.bits import HAND_SIZE
from bridgelab.cards.card import Card
from bridgelab.cards.play import Play
from bridgelab.cards.seats import SIDES, SUITS
from bridgelab.frames.game_diagram import card_face
from bridgelab.frames.games import Game, counted_tricks
from bridgelab.solver.traces import Slip
from bridgelab.widgets.model.viewer.goals import Goal
from bridgelab.widgets.model.viewer.viewing import Viewing, goal_of


def may_look_ahead(viewing: Viewing) -> bool:
    """Whether cards that are still to come may be named."""
    return viewing.shows_answers and not viewing.hidden


def standing(viewing: Viewing) -> list[str]:
    """Give each side's tricks so far and, where no traveller does, the result at the table."""
    lines, game = [], viewing.game
    if play := viewing.play:
        won, declaring = play.declarer_tricks, play.target.declarer.side
        counts = (f"{s} {won if s == declaring else len(play.finished) - won}" for s in SIDES)
        lines.append(f"Tricks: {', '.join(counts)}")
    if len(viewing.games) == 1 and viewing.shows_answers:
        goal, tricks, points = goal_of(game), game.number("result"), recorded_score(game)
        if goal and tricks is not None:
            outcome = goal.mark(tricks) if goal.contract else counted_tricks(tricks)
            lines += [f"{game.text('room') or 'At the table'}:", f"{goal.symbols} {outcome}"]
            lines += [] if points is None else [f"NS score {points}"]
        elif game.contract and not game.contract.level:
            lines.append("At the table: passed out")
    return lines


def recorded_score(game: Game) -> int | None:
    """North-South's score as it is stated, or else as the contract and the result give it."""
    stated, goal, tricks = game.number("ns_score"), goal_of(game), game.number("result")
    if stated is None and goal and tricks is not None and "ns_awarded" not in game.cells:
        return _ns_score(game, goal, tricks)
    return stated


def _ns_score(game: Game, goal: Goal, tricks: int) -> int | None:
    if not (goal.contract and game.vul and not game.is_ending and 0 <= tricks <= HAND_SIZE):
        return None
    return int(score(goal.contract, tricks, game.vul, side="NS"))


def status(viewing: Viewing) -> list[str]:
    """Say whose turn it is and what best play gives; or, at the end, the result."""
    goal, play = viewing.goal, viewing.play
    if not viewing.can_be_played:
        return ["A hand is unknown, so this deal cannot be played.", ""]
    if not (goal and play):
        return ["Finding the par contract…", "You can type a contract in the meantime."]
    if not play.tricks_left:
        points = _ns_score(viewing.game, goal, play.declarer_tricks)
        scored = "" if points is None else f"North-South score {points}."
        return [f"{goal.symbols}: {goal.outcome(play.declarer_tricks)}.", scored]
    turn = f"{play.to_play.full_name} to {'play' if play.trick else 'lead'}."
    if not viewing.shows_answers:
        return [turn, ""]
    for card in viewing.solutions.best_cards(play)[:1]:
        total = viewing.solutions.totals(play)[card]
        return [turn, f"With best play, declarer takes {goal.outcome(total)}."]
    return [turn, "Solving…"]


def remark(viewing: Viewing) -> dict[str, Any] | None:
    """Point out a mistake that is about to be made or has just been, or the record's end."""
    played, line, game = viewing.progress.played, viewing.whole_line, viewing.game
    if not line:
        return None
    by_place = {mistake.number: mistake for mistake in viewing.mistakes}
    coming = by_place.get(played) if may_look_ahead(viewing) else None
    if mistake := coming or by_place.get(played - 1):
        text = _in_words(mistake, line, viewing)
        return {"text": f"The next card is a mistake. {text}" if coming else text, "costly": True}
    if "play" in game.cells and not game.play:
        why = "does not fit the hands and the contract" if game.target else "has no contract"
        text = f"The recorded play is not shown, as it {why}."
        return {"text": text, "costly": False}
    if line.tricks_left and game.play and played and line.cards[:played] == viewing.record:
        result = game.number("result") if viewing.shows_answers else None
        known = "" if result is None else f" At the table, declarer took {counted_tricks(result)}."
        return {"text": f"The record stops here.{known}", "costly": False}
    return None


def mistakes(viewing: Viewing) -> list[dict[str, Any]] | None:
    """List the cards that cost. The list is empty only if none did, and `None` if that is open."""
    line, played = viewing.whole_line, viewing.progress.played
    if not (line and line.cards and viewing.shows_answers):
        return None
    listed = [
        {"played": m.number, "text": f"Trick {m.number // 4 + 1}: {_in_words(m, line, viewing)}"}
        for m in viewing.mistakes
        if m.number < played or may_look_ahead(viewing)
    ]
    total, result = viewing.solutions.final_total(line), viewing.game.number("result")
    if total is None or not may_look_ahead(viewing):
        return listed or None
    if line == viewing.game.play and result not in (None, total):
        text = (
            f"After the last card: best play gives declarer {total}, but the result was {result}."
        )
        listed.append({"played": len(line.cards), "text": text})
    return listed


def _in_words(mistake: Slip, line: Play, viewing: Viewing) -> str:
    seat, card = line.seats[mistake.number], line.cards[mistake.number]
    who = "Dummy" if seat is line.target.declarer.partner else seat.full_name
    text = f"{who}'s {card_face(card)} cost {counted_tricks(mistake.cost)}."
    return (
        text
        if seat in viewing.hidden
        else f"{text} Better:\N{NO-BREAK SPACE}{_by_suit(mistake.better)}."
    )


def _by_suit(cards: Iterable[Card]) -> str:
    """Write cards as "♠K 7, ♥2"."""
    ordered = sorted(cards, reverse=True)
    ranks = {suit: [card_face(c)[1:] for c in ordered if c.suit is suit] for suit in SUITS[::-1]}
    return ", ".join(suit.symbol + "\N{NO-BREAK SPACE}".join(r) for suit, r in ranks.items() if r)
