"""A game drawn as text or HTML: its hands, its auction, its play and its results."""

from collections.abc import Collection
from html import escape

from bridgelab.cards.card import Card
from bridgelab.cards.contract import Target
from bridgelab.cards.diagrams import SMALL, compass_html, compass_text, grid_html, red_suits
from bridgelab.cards.play import Play
from bridgelab.cards.seats import SEATS, STRAINS, Seat
from bridgelab.frames.games import Game, result_in_words
from bridgelab.frames.schema import PAR_COLUMNS, TRICK_COLUMNS

AUCTION_SEATS = (Seat.W, Seat.N, Seat.E, Seat.S)
TABLE_SEATS = (Seat.N, Seat.S, Seat.E, Seat.W)
_LABELS = {"board": "Board", "dealer": "Dealer", "vul": "Vul"}
_ANSWERS = [*TRICK_COLUMNS, *PAR_COLUMNS, "result", "ns_score", "play", "label", "remarks"]
_MOST_LISTED = 4
_TRICK_CELL = "min-width:1em;padding:0 0.18em;text-align:center"
_RAISED = '<sup style="line-height:0">{}</sup>'
_NO_BREAK = "\N{NO-BREAK SPACE}"


class GameDiagram:
    """Draws what a reader is meant to see of a game, and keeps no trace of the rest."""

    def __init__(self, game: Game, hidden: Collection[Seat] = (), answers: bool = True) -> None:
        lead_is_an_answer = not answers and not (game.target and game.target.declarer.lho in hidden)
        withheld = _ANSWERS if not answers else ["play"] if hidden else []
        lead = None if lead_is_an_answer else game.lead
        self._game = game.changed(dict.fromkeys(withheld) | {"lead": lead})
        self._hands = [None if seat in hidden else game.hands[seat.number] for seat in SEATS]

    @property
    def is_plain(self) -> bool:
        """Whether it has no auction, play or remarks, and so suits a small box."""
        return not {"auction", "play", "remarks"} & set(self._game.cells)

    def text(self) -> str:
        game, caption = self._game, ", ".join(self._caption())
        names = zip(SEATS, game.players, strict=True)
        par = ": ".join(filter(None, [self._par(), game.text("par_contract")]))
        lines = [
            compass_text(self._hands, [caption] if caption else []),
            ", ".join(f"{seat.full_name}: {name}" for seat, name in names if name),
            *("".join(f"{call:<7}" for call in row).rstrip() for row in self._auction("({})")),
            *(f"({number}) {meaning}" for number, meaning in self._footnotes()),
            *self._tricks_text(),
            game.text("label"),
            *self._outcome(game.text("contract") or str(game.contract or "")),
            par,
            game.text("remarks"),
        ]
        return "\n".join(filter(None, lines)).replace(_NO_BREAK, " ")

    def html(self) -> str:
        game = self._game
        par = [self._par(), *game.par_contracts] if self._par() else []
        compass = compass_html(
            self._hands,
            self._caption(),
            dealer=game.dealer,
            vul=game.vul,
            names=game.players,
            top_right=f'<div style="{SMALL}">{"<br>".join(map(red_suits, par))}</div>',
            bottom_right=f'<div style="{SMALL};line-height:1.05">{self._tricks_html()}</div>',
        )
        contract = game.contract.symbols if game.contract else game.text("contract")
        notes = [
            f"<strong>{escape(game.text('label'))}</strong>" * ("label" in game.cells),
            self._auction_html(),
            "<br>".join(map(red_suits, self._outcome(contract))),
            "<br>".join(map(red_suits, game.text("remarks").splitlines())),
        ]
        note = '<div style="margin-top:0.4em;line-height:1.3;overflow-wrap:anywhere">{}</div>'
        return compass + "".join(map(note.format, filter(None, notes)))

    def _caption(self) -> list[str]:
        known = {label: self._game.text(column) for column, label in _LABELS.items()}
        return [f"{label} {text}" for label, text in known.items() if text]

    def _par(self) -> str:
        return f"Par NS {score}" if (score := self._game.text("par_score")) else ""

    def _outcome(self, contract: str) -> list[str]:
        """The contract with its result, and the play or else the lead."""
        game, facts = self._game, [contract]
        if game.contract and game.contract.level and (tricks := game.number("result")) is not None:
            facts += [result_in_words(game.contract, tricks)]
        if score := game.text("ns_score"):
            facts += [f"score NS {score}"]
        summary = ", ".join(fact.replace(" ", _NO_BREAK) for fact in facts if fact)
        if (play := game.play) and len(play.cards) > 1:
            cards = f"Play: {_play_in_tricks(play)}"
        else:
            cards = f"Lead: {card_face(game.lead)}" if game.lead else ""
        return [line[0].upper() + line[1:] for line in (summary, cards) if line]

    def _footnotes(self) -> list[tuple[int, str]]:
        return list(enumerate(filter(None, self._game.alerts.values()), 1))

    def _auction(self, footnote: str) -> list[list[str]]:
        """A heading and rows of four calls. An alerted call has its footnote's number, or "!"."""
        game, calls = self._game, self._game.calls
        numbers = iter(number for number, _ in self._footnotes())
        for place, meaning in game.alerts.items():
            calls[place] += footnote.format(next(numbers)) if meaning else "!"
        if not calls:
            return []
        return auction_rows(game.dealer, calls)

    def _auction_html(self) -> str:
        rows = [[*map(_call_html, row)] for row in self._auction("\n{}")]
        notes = "".join(
            f'<div style="{SMALL}">{_RAISED.format(number)} {red_suits(text)}</div>'
            for number, text in self._footnotes()
        )
        return auction_grid_html(rows, headed=bool(self._game.dealer)) + notes if rows else ""

    def _tricks_text(self) -> list[str]:
        rows = self._trick_grid([*STRAINS])
        grid = [f"{seat:1}" + "".join(f"{cell:>3}" for cell in cells) for seat, *cells in rows]
        listed = [f"{target}: {count}" for target, count in self._game.tricks.items()]
        return ["Double-dummy tricks", *grid] if grid else listed

    def _tricks_html(self) -> str:
        if not (tricks := self._game.tricks):
            return ""
        rows = self._trick_grid([red_suits(strain.symbol) for strain in STRAINS])
        listed = (f"{strain.symbol} by {seat}: {n}" for (strain, seat), n in tricks.items())
        body = grid_html(rows, _TRICK_CELL) if rows else "<br>".join(map(red_suits, listed))
        return f'<div style="opacity:0.8">Tricks</div>{body}'

    def _trick_grid(self, strains: list[str]) -> list[list[str]]:
        """A heading and a row for each declarer; or nothing, if a list would be shorter."""
        if len(tricks := self._game.tricks) <= _MOST_LISTED:
            return []
        rows = [
            [seat, *(str(tricks.get(Target(s, seat), "-")) for s in STRAINS)]
            for seat in TABLE_SEATS
        ]
        return [["", *strains], *rows]


def auction_rows(dealer: Seat | None, calls: list[str]) -> list[list[str]]:
    """Set calls in rows of four, under the names of the seats if the dealer is known."""
    heading = [seat.full_name for seat in AUCTION_SEATS] if dealer else []
    cells = heading + [""] * AUCTION_SEATS.index(dealer or Seat.W) + calls
    return [cells[start : start + 4] for start in range(0, len(cells), 4)]


def auction_grid_html(rows: list[list[str]], *, headed: bool = True) -> str:
    """Draw rows of calls that are already HTML, with a rule under the heading."""
    if headed:
        name = f'<div style="{SMALL};border-bottom:1px solid #888">{{}}</div>'
        rows = [[*map(name.format, rows[0])], *rows[1:]]
    return grid_html(rows, "min-width:4.2em")


def _call_html(text: str) -> str:
    call, _, number = text.partition("\n")
    return red_suits(call) + (number and _RAISED.format(number))


def _play_in_tricks(play: Play) -> str:
    """Write each trick as its leader and its cards, naming a suit only where it was not led."""
    cards, seats, tricks = play.cards, play.seats, []
    for start in range(0, len(cards), 4):
        lead, *others = cards[start : start + 4]
        rest = (card_face(card).removeprefix(lead.suit.symbol) for card in others)
        tricks.append(_NO_BREAK.join([seats[start], card_face(lead), *rest]))
    return "; ".join(tricks)


def card_face(card: Card) -> str:
    """Write a card as players know it from the pack: "♠A" or "♥10"."""
    return card.symbols.replace("T", "10")
