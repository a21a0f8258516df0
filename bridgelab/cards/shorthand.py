"""Read players' shorthand, such as "15-17, balanced" or "6+H, 5-10, good H", into a `Meaning`."""

import difflib
import functools
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import lark
from lark.lexer import Lexer

from bridgelab.cards.bits import HAND_SIZE
from bridgelab.cards.meanings import (
    ANY_HAND,
    COUNTS,
    SUIT_GROUPS,
    SUIT_WORDS,
    Count,
    Feature,
    Meaning,
    Not,
    all_of,
    any_of,
    negated,
)
from bridgelab.errors import InputError, MisuseError

LONGEST_SHORTHAND = 10_000
"""Characters."""
DEEPEST_BRACKETS = 20

VARIABLES = {
    **dict.fromkeys(("major", "OM"), SUIT_GROUPS["major"]),
    "minor": SUIT_GROUPS["minor"],
    **dict.fromkeys("WXYZ", SUIT_GROUPS["suit"]),
}
"""The suits that each variable of a system file may stand for."""
THEIR_SUIT = "their suit"
"""In a system file, each suit that the opponents have bid."""
NAME_ENDS = " -- "
"""What comes between the name of a call and its shorthand, as in "Stayman -- 8+"."""

_EXAMPLE = 'as in "15-17, balanced" or "6+H, 5-10, good H"'
_SAME_LENGTH = str.maketrans("♠♥♦♣♤♡♢♧\u2013\u2014\u2212\ufe0f!", "shdcshdc---  ")


def _spelled(kind: str, values: dict[str, Any]) -> dict[str, tuple[str, Any]]:
    return {word: (kind, value) for words, value in values.items() for word in words.split("/")}


_VOCABULARY = {
    **_spelled("SUIT", {f"{s.lower()}/{name}/{name[:-1]}": s for s, name in SUIT_WORDS.items()}),
    **_spelled("SUIT", {word.lower(): word for word in [*SUIT_GROUPS, *VARIABLES]}),
    **_spelled("SUIT", {"m": "major", "their suit/their suits": THEIR_SUIT}),
    **_spelled("SUITS", {"majors": "HS", "minors": "CD"}),
    **_spelled(
        "COUNTED",
        {
            "points/point/hcp/hcps/pts": "points",
            "total points/total point/tp": "total points",
            **{
                f"{name}/{name[:-1]}": name
                for name in COUNTS
                if name.endswith("s") and name != "points"
            },
            "key cards/key card": "keycards",
        },
    ),
    **_spelled(
        "MEANING",
        {
            "any/anything": ANY_HAND,
            "balanced/bal": Feature("balanced"),
            "unbalanced/unbal": Not(Feature("balanced")),
            "semibalanced/semi-balanced/semibal": Feature("semibalanced"),
            **{f"{name[:-1]} stopper": Feature("stopper", (s,)) for s, name in SUIT_WORDS.items()},
        },
    ),
    **_spelled(
        "SHORT",
        {
            "void": (0, 0),
            "singleton": (1, 1),
            "doubleton": (2, 2),
            "short/shortness/singleton or void/void or singleton": (0, 1),
        },
    ),
    **_spelled(
        "QUALITY",
        {
            "good": "good",
            "stopper/stop": "stopper",
            "longest": "longest",
            "biddable": 4,
            "rebiddable": 5,
            "twice rebiddable": 6,
        },
    ),
    **{sign: ("COMPARISON", sign) for sign in ("<", "<=", "=", ">=", ">")},
    **_spelled("TOGETHER", {"together": None}),
    **_spelled("_COMMA", {",/;": None}),
    **_spelled("_AND", {"and/with": None}),
    **_spelled("_CARDS", {"card/cards": None}),
    **_spelled("_OPEN", {"(": None}),
    **_spelled("_CLOSE", {")": None}),
    **{word: (f"_{word.upper()}", None) for word in ("or", "not", "no", "of", "top", "rule")},
    **_spelled("filler", {"a/an/the/in/for/has/both": None}),
}
_NUMBER = r"\d{1,3}(?:\.\d)?(?!\d)"
_PHRASES = "|".join(word.replace(" ", r"\s+") for word in _VOCABULARY if re.search("[ -]", word))
_TOKEN = re.compile(
    rf"""(?P<shape> \d{{4}}(?!\d) | \d\d?(?:-\d\d?){{3}} | (?:\d\d?|x)(?:=(?:\d\d?|x)){{3}} )
       | (?P<least> >=|at\s+least) \s* {_NUMBER}  |  (?P<most> <=|at\s+most|up\s+to) \s* {_NUMBER}
       | (?P<strict> [<>] | (?:more|less|fewer)\s+than) \s* \d{{1,3}}
       | (?P<either> (?<!of\s) \d\d? \s+or\s+ \d\d? (?!\d) (?: -(?=card) | (?P<open> \s*[-+]) )? )
       | (?P<range> {_NUMBER} \s* (?:-|to) \s* {_NUMBER})
       | (?P<exact_cards> {_NUMBER}-(?=card))
       | {_NUMBER} \s* (?: (?P<more> \+(?:-(?=card))? | or\s+more)
                         | (?P<fewer> - | or\s+(?:fewer|less)) )
       | (?P<exact> {_NUMBER})
       | (?P<cards> [shdc](?:[akqjt]|10)+ \b)
       | (?P<word> (?:{_PHRASES})\b | [^\W\d]+ | [<>]= | \d+ | \S)""",
    re.VERBOSE | re.IGNORECASE,
)


class _Word(NamedTuple):
    """A token's value, and where it was written."""

    value: Any
    start: int
    end: int


class _BadWordError(Exception):
    def __init__(self, first: _Word, advice: str, last: _Word | None = None) -> None:
        self.start, self.end, self.advice = first.start, (last or first).end, advice


def parse_shorthand(text: str, *, in_system: bool = False) -> Meaning:
    """The meaning of some shorthand. Only a system file may use variables and `together`.

    >>> print(parse_shorthand("Weak two -- 6 !H; 5-10 HCP; no 4S"))
    6 hearts, 5-10 points, 0-3 spades
    """
    if not isinstance(text, str):
        raise MisuseError(f"shorthand is text, {_EXAMPLE}, not {text!r}")
    if len(text) > LONGEST_SHORTHAND:
        raise InputError(f"shorthand may have {LONGEST_SHORTHAND:,} characters, not {len(text):,}")
    return _parsed(text, in_system)


def named(name: str, meaning: Meaning) -> str:
    """Shorthand with a call's name before it, if it has one."""
    return f"{name}{NAME_ENDS}{meaning}" if name else str(meaning)


@functools.lru_cache(maxsize=4096)
def _parsed(text: str, in_system: bool) -> Meaning:
    try:
        meaning: Meaning = _parser().parse(list(_tokens(text, in_system)))  # type: ignore[assignment]
    except lark.UnexpectedToken as error:
        if error.token.type == "$END":
            raise InputError(f"the shorthand {text!r} stops too soon: {_wanted(error)}") from None
        problem = _BadWordError(error.token.value, _wanted(error))
    except _BadWordError as error:
        problem = error
    else:
        return meaning
    raise InputError(
        f"cannot read {text[problem.start : problem.end].strip()!r} at character "
        f"{problem.start + 1} of {text!r}: {problem.advice}"
    )


def _wanted(error: lark.UnexpectedToken) -> str:
    if error.token.type in ("_OR", "_AND") and "_COMMA" in error.expected:
        return 'use commas or brackets to show what it joins, as in "8+, 4H or 4S"'
    if error.expected == {"SUIT"}:
        return "a suit should come there: S, H, D or C"
    if error.expected == {"COMPARISON"}:
        return 'a suit needs its length before it, as in "5+H"'
    if error.token.type == "$END" and "_CLOSE" in error.expected:
        return "close the bracket"
    return f"write points, lengths and shapes with commas between them, {_EXAMPLE}"


def _tokens(text: str, in_system: bool) -> Iterator[lark.Token]:
    name, ends, _ = text.rpartition(NAME_ENDS.strip())
    clauses: list[list[str]] = [[]]  # in each open bracket, the terminals since the last comma
    for match in _TOKEN.finditer(text.translate(_SAME_LENGTH).rstrip(" ,;."), len(name + ends)):
        place = _Word(None, *match.span())
        kind, value = _classified(match, place)
        if not in_system:
            _check_outside_a_system(kind, value, match[0], place)
        if kind == "filler":
            continue
        kind, value = _after_no(clauses[-1], kind, value, place)
        if kind == "_OPEN":
            clauses.append([])
        elif kind == "_CLOSE":
            clauses = clauses[:-1] or [[]]
        elif kind != "_CARDS":
            clauses[-1] = [] if kind == "_COMMA" else [*clauses[-1], kind]
        if len(clauses) - 1 > DEEPEST_BRACKETS:
            raise _BadWordError(place, f"brackets may be {DEEPEST_BRACKETS} deep at most")
        token = lark.Token(kind, match[0])
        token.value = place._replace(value=value)
        yield token


def _after_no(clause: list[str], kind: str, value: Any, place: _Word) -> tuple[str, Any]:
    """Read "no 4-card majors" as neither, and refuse "no A or B", which has two meanings."""
    if kind == "_OR" and "_NO" in clause:
        raise _BadWordError(
            place, 'write "no 4H, no 4S" for neither, or "(no 4H) or 4S" for one or the other'
        )
    if kind == "SUITS" and clause[-2:] == ["_NO", "AMOUNT"]:
        return "SUIT", next(word for word, suits in SUIT_GROUPS.items() if suits == value)
    return kind, value


def _classified(match: re.Match[str], place: _Word) -> tuple[str, Any]:
    """A token's terminal and value. An amount's value is its least and its most, or `None`."""
    written = " ".join(match[0].lower().split())
    if match["word"]:
        if written in _VOCABULARY:
            return _VOCABULARY[written]
        known = [word for word in _VOCABULARY if len(word) > 2]
        for nearest in difflib.get_close_matches(written, known, 1, cutoff=0.7):
            raise _BadWordError(place, f"did you mean {nearest!r}?")
        raise _BadWordError(place, f"it is not a word of shorthand, which is written {_EXAMPLE}")
    if match["shape"]:
        return "MEANING", _shape(written, place)
    if match["cards"]:
        cards = written.upper().replace("10", "T")
        return "MEANING", Feature("holds", (), cards[0] + "".join(dict.fromkeys(cards[1:])))
    numbers = [float(n) if "." in n else int(n) for n in re.findall(_NUMBER, written)]
    first, last = numbers[0], numbers[-1]
    if match["either"] and (last != first + 1 or match["open"]):
        raise _BadWordError(place, 'say what each number counts, as in "0 aces or 4 aces"')
    if match["range"] and first >= last >= 4 and first <= 7 and first + last <= HAND_SIZE:
        return "TWO_SUITS", (first, last)
    if first > last:
        raise _BadWordError(place, f"put the lower number first, as in {last}-{first}")
    if match["strict"]:
        return "AMOUNT", (first + 1, None) if written.startswith((">", "more")) else (0, first - 1)
    low = 0 if match["most"] or match["fewer"] else first
    return "AMOUNT", (low, None if match["least"] or match["more"] else last)


def _shape(written: str, place: _Word) -> Feature:
    """Read a shape. Lengths from the longest down are in any suits; others have spades first."""
    lengths = re.split("[-=]", written) if len(written) > 4 else list(written)
    cards = sum(int(length) for length in lengths if length != "x")
    if cards > HAND_SIZE or (cards < HAND_SIZE and "x" not in lengths):
        raise _BadWordError(place, "the four lengths of a shape must make 13 cards, as in 5332")
    if "=" in written or lengths != sorted(lengths, key=int, reverse=True):
        return Feature("lengths", (), "=".join(lengths))
    return Feature("pattern", (), "-".join(lengths))


def _check_outside_a_system(kind: str, value: Any, written: str, place: _Word) -> None:
    if written == "m":
        raise _BadWordError(place, 'write "minor" or "major"')
    if kind == "TOGETHER" or (kind == "SUIT" and value in ("OM", *"WXYZ", THEIR_SUIT)):
        raise _BadWordError(place, "that word can be used only in a system file")


class _ReadyTokens(Lexer):
    """Hands lark the tokens of `_tokens`, which can say more about a bad word than it could."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, tokens: list[lark.Token]) -> Iterator[lark.Token]:  # type: ignore[override]
        return iter(tokens)


def _words(build: Any, rule: str, children: list[Any], meta: object) -> Any:
    return build(*(child.value if isinstance(child, lark.Token) else child for child in children))


@lark.v_args(wrapper=_words)
class _Builder(lark.Transformer[lark.Token, Meaning]):
    """Each method builds the meaning of the grammar's rule of the same name."""

    def all_of(self, *parts: Meaning) -> Meaning:
        return all_of(parts)

    def any_of(self, *parts: Meaning) -> Meaning:
        return any_of(parts)

    def whole(self, word: _Word) -> Any:
        return word.value

    def negated(self, part: Meaning) -> Meaning:
        return negated(part)

    def none(self, part: Meaning) -> Meaning:
        """Deny a meaning. A player who says "no 4 spades" does not have five either."""
        if isinstance(part, Count) and part.what == "length" and part.low >= 3:
            return negated(part._replace(high=None))
        return negated(part)

    def none_counted(self, what: _Word, suit: _Word | None = None) -> Count:
        return self.counted(what._replace(value=(0, 0)), what, suit)

    def points(self, amount: _Word) -> Count:
        return _count("points", amount)

    def length(self, amount: _Word, suit: _Word) -> Count:
        return _count("length", amount, suit)

    def counted(self, amount: _Word, what: _Word, suit: _Word | None = None) -> Count:
        if not suit and COUNTS[what.value].preposition == "for":
            raise _BadWordError(what, f'name the trump suit after it, as in "{what.value} for H"')
        if suit and what.value == "total points":
            raise _BadWordError(suit, "total points are those of the whole hand")
        return _count(what.value, amount, suit)

    def of_the_top(self, amount: _Word, cards: _Word, suit: _Word) -> Count:
        return _count(f"of the top {_one_number(cards, HAND_SIZE)}", amount, suit)

    def together(self, count: Count, word: _Word) -> Count:
        if not count.is_plain:
            raise _BadWordError(word, "only points and the length of a suit can be added together")
        return count._replace(together=True)

    def both_suits(self, amount: _Word, suits: _Word) -> Meaning:
        return all_of(_count("length", amount, suits._replace(value=s)) for s in suits.value)

    def two_suits(self, lengths: _Word, suits: _Word | None = None) -> Meaning:
        if not suits:
            return Feature("two suits", (), lengths.value)
        orders = dict.fromkeys((lengths.value, lengths.value[::-1]))
        return any_of(
            all_of(Count("length", *pair, None) for pair in zip(suits.value, order, strict=True))
            for order in orders
        )

    def short(self, word: _Word, suit: _Word | None = None) -> Count:
        return Count("length", suit.value if suit else "suit", *word.value)

    def quality(self, word: _Word, suit: _Word) -> Meaning:
        if isinstance(word.value, int):
            return Count("length", suit.value, word.value, None)
        return Feature(word.value, (suit.value,))

    def comparison(self, one: _Word, sign: _Word, other: _Word) -> Feature:
        if "<" in sign.value:
            one, other = other, one
        return Feature(sign.value.replace("<", ">"), (one.value, other.value))

    def rule_of(self, total: _Word) -> Feature:
        return Feature("rule of", (), _one_number(total, 40))


def _count(what: str, amount: _Word, suit: _Word | None = None) -> Count:
    low, high = amount.value
    if max(low, high or 0) > COUNTS[what].most:
        noun = "cards in a suit" if what == "length" else what
        raise _BadWordError(amount, f"there are at most {COUNTS[what].most} {noun}", suit)
    return Count(what, suit.value if suit else "", low, high)


def _one_number(amount: _Word, most: int) -> int:
    low, high = amount.value
    if low != high or low not in range(1, most + 1):
        raise _BadWordError(amount, f"one whole number from 1 to {most} should come there")
    return int(low)


@functools.cache
def _parser() -> lark.Lark:
    return lark.Lark.open(
        "shorthand.lark",
        rel_to=__file__,
        parser="lalr",
        lexer=_ReadyTokens,
        transformer=_Builder(),
    )
