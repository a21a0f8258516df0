"""Where the user is: the board, the table, the contract and the card, and what is hidden."""

import functools
from typing import NamedTuple

from bridgelab.cards.bits import MISSING
from bridgelab.cards.card import Card
from bridgelab.cards.contract import Target, as_target
from bridgelab.cards.play import Play
from bridgelab.cards.seats import SEATS, Seat, Strain
from bridgelab.frames.games import Game
from bridgelab.solver.traces import Slip
from bridgelab.widgets.model.viewer.boards import Boards
from bridgelab.widgets.model.viewer.goals import Goal
from bridgelab.widgets.model.viewer.solutions import Solutions

ROLES = {"all": (0, 1, 2, 3), "declarer": (0, 2), "leader": (1,), "third hand": (3,)}
"""The seats that the user may play, counted from declarer. The engine plays the others."""
_WITHOUT_A_CONTRACT = Goal(Target(Strain.NT, Seat.S))


class PlaceInLine(NamedTuple):
    """A line of play, and how many of its cards are on the table. The rest can be redone."""

    cards: tuple[Card, ...]
    played: int = 0


class Viewing:
    """The user's place among the boards.

    Each board keeps its table, each table its contract, and each contract its play.

    Nothing here solves or waits. An action that makes no sense now, such as a second click on a
    card, does nothing.
    """

    def __init__(self, boards: Boards, asked: Goal | None = None) -> None:
        self.boards, self.board = boards, 0
        self.role, self.answers_wanted = "all", True
        self._asked = asked
        self._hidden_by_hand: dict[Seat, bool] = {}
        self._tables: dict[int, int] = {}
        self._goals: dict[tuple[int, int], Goal | None] = {}
        self._progress: dict[tuple[int, int, Target, str], PlaceInLine] = {}
        self._solutions: dict[int, Solutions] = {}

    # What there is to see

    @property
    def games(self) -> list[Game]:
        return self.boards.games(self.board)

    @property
    def table(self) -> int:
        return self._tables.get(self.board, 0)

    @property
    def game(self) -> Game:
        return self.games[self.table]

    @property
    def can_be_played(self) -> bool:
        return MISSING not in self.game.hands

    @property
    def solutions(self) -> Solutions:
        return self._solutions.setdefault(self.board, Solutions(self.game))

    @property
    def goal(self) -> Goal | None:
        """The one chosen here, or asked for, or played, or par. `None` while par is sought."""
        goal = self._goals.get((self.board, self.table)) or self._asked or goal_of(self.game)
        if goal or not (solved := self.solutions.table):
            return goal
        return goal_of(solved) or _WITHOUT_A_CONTRACT

    @property
    def record(self) -> tuple[Card, ...]:
        """The cards played at the table, if the contract in force has its trumps and declarer."""
        goal, game = self.goal, self.game
        if not (goal and self.can_be_played and goal.target == game.target):
            return ()
        if game.play:
            return game.play.cards
        held = game.hands[goal.target.declarer.lho.number]
        return (game.lead,) if game.lead and game.lead.bits & held else ()

    @property
    def progress(self) -> PlaceInLine:
        if (key := self._progress_key) and key in self._progress:
            return self._progress[key]
        # In practice, the engine makes the recorded lead, and the rest is to be found.
        return PlaceInLine(self.record[: {"all": None, "leader": 0}.get(self.role, 1)])

    @property
    def play(self) -> Play | None:
        """The cards that are on the table; `None` if there is nothing to play."""
        return self._after(self.progress.played)

    @property
    def whole_line(self) -> Play | None:
        return self._after(len(self.progress.cards))

    @property
    def has_left_the_record(self) -> bool:
        if self.role != "all" or not (own := goal_of(self.game)):
            return False
        return self.goal != own or bool(self.game.play and self.progress.cards != self.record)

    @property
    def is_engines_turn(self) -> bool:
        return self._is_engines_turn(self.play)

    @property
    def shows_answers(self) -> bool:
        return self.answers_wanted or self._has_finished_practice

    @property
    def hidden(self) -> set[Seat]:
        by_hand = {seat for seat, hide in self._hidden_by_hand.items() if hide}
        return self._hidden_by_role() - set(self._hidden_by_hand) | by_hand

    @property
    def mistakes(self) -> list[Slip]:
        """The cards of the line that are known to have cost, unless answers are kept back."""
        line = self.whole_line
        return self.solutions.mistakes(line) if line and self.shows_answers else []

    @property
    def next_mistake(self) -> Slip | None:
        return next((m for m in self.mistakes if m.number > self.progress.played), None)

    # What the user can do

    def turn_to(self, board: int) -> None:
        self.board = min(max(board, 0), len(self.boards) - 1)
        if self.role != "all":  # a look at one board's hand must not spoil the next board
            self._hidden_by_hand.clear()

    def step_boards(self, count: int) -> None:
        self.turn_to(self.board + count)

    def choose_table(self, table: int) -> None:
        if 0 <= table < len(self.games):
            self._tables[self.board] = table
            self._goals[self.board, table] = goal_of(self.game)

    def type_contract(self, text: str) -> None:
        declarer = (self.goal or _WITHOUT_A_CONTRACT).target.declarer
        tricks = self.solutions.table.tricks if self.solutions.table else {}
        self._goals[self.board, self.table] = Goal.typed(text, declarer, tricks)

    def choose_target(self, text: str) -> None:
        """Play what a cell of the trick table stands for."""
        target, solved = as_target(text), self.solutions.table
        if solved:
            goal = (
                Goal(target) if self.game.is_ending else Goal.highest(target, solved.tricks[target])
            )
            self._goals[self.board, self.table] = goal

    def choose_role(self, role: str) -> None:
        self.role, self.answers_wanted = role, role == "all"
        self._hidden_by_hand.clear()

    def show_answers(self, wanted: bool) -> None:
        self.answers_wanted = wanted

    def toggle_hand(self, seat: str) -> None:
        self._hidden_by_hand[Seat(seat)] = Seat(seat) not in self.hidden

    def play_card(self, card: str) -> None:
        if (play := self.play) and Card(card) in play.legal and not self.is_engines_turn:
            self._add(Card(card))

    def play_best(self) -> None:
        """Play a best card: the next of the line if that is one, and else the lowest."""
        best = self.solutions.best_cards(play) if (play := self.play) else []
        cards, played = self.progress
        for card in [*(card for card in cards[played : played + 1] if card in best), *best][:1]:
            self._add(card)

    def play_for_the_engine(self) -> None:
        """Go on along the line where it has a card, as with the recorded lead; else play best."""
        cards, played = self.progress
        if played < len(cards):
            self._add(cards[played])
        else:
            self.play_best()

    def go_to(self, played: int) -> None:
        """Go along the line. Going back passes the engine's turns, which it would play again."""
        cards, before = self.progress
        played = min(max(played, 0), len(cards))
        while 0 < played < before and self._is_engines_turn(self._after(played)):
            played -= 1
        self._keep(PlaceInLine(cards, played))

    def step_cards(self, count: int) -> None:
        self.go_to(self.progress.played + count)

    def step_tricks(self, count: int) -> None:
        played = self.progress.played
        finished = played // 4 if count > 0 else (played + 3) // 4
        self.go_to(4 * (finished + count))

    def go_to_next_mistake(self) -> None:
        if mistake := self.next_mistake:
            self.go_to(mistake.number)

    def return_to_record(self) -> None:
        """Go back to the game's own contract, and to where the user's line left its play."""
        if not self.has_left_the_record:
            return
        self._goals[self.board, self.table] = goal_of(self.game)
        cards, played = self.progress
        same = [ours == theirs for ours, theirs in zip(cards[:played], self.record, strict=False)]
        self._keep(PlaceInLine(self.record, [*same, False].index(False)))

    @property
    def _progress_key(self) -> tuple[int, int, Target, str] | None:
        return self.goal and (self.board, self.table, self.goal.target, self.role)

    @property
    def _has_finished_practice(self) -> bool:
        line = self.whole_line
        return self.role != "all" and line is not None and not line.tricks_left

    def _after(self, played: int) -> Play | None:
        if not (self.goal and self.can_be_played):
            return None
        return _replayed(self.game.hands, self.goal.target, self.progress.cards[:played])

    def _is_engines_turn(self, play: Play | None) -> bool:
        return bool(play and play.tricks_left and play.to_play not in self._own_seats(play))

    def _own_seats(self, play: Play) -> set[Seat]:
        return {play.target.declarer.after(step) for step in ROLES[self.role]}

    def _hidden_by_role(self) -> set[Seat]:
        if self.role == "all" or self._has_finished_practice:
            return set()
        if not (play := self.play):
            return set(SEATS)
        dummy = {play.target.declarer.partner}
        seen = self._own_seats(play) - dummy | (dummy if play.cards else set())
        return set(SEATS) - seen

    def _add(self, card: Card) -> None:
        cards, played = self.progress
        line = (*cards[:played], card)
        known = [self.record, cards] if self.role == "all" else [cards]
        rejoined = next((other for other in known if other[: len(line)] == line), line)
        self._keep(PlaceInLine(rejoined, len(line)))

    def _keep(self, progress: PlaceInLine) -> None:
        if key := self._progress_key:
            self._progress[key] = progress


@functools.lru_cache(maxsize=16)
def _replayed(hands: tuple[int, ...], target: Target, cards: tuple[Card, ...]) -> Play:
    return Play.start(hands, target).after_cards(cards)


def goal_of(game: Game) -> Goal | None:
    """What the game was played in, if that is known and it was not passed out."""
    return game.target and Goal(game.target, game.contract)
