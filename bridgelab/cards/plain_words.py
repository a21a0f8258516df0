"""Say a meaning as a player would, for people to read. Unlike shorthand, it is not read back."""

import functools
from typing import TypeGuard

from bridgelab.arguments import series_of
from bridgelab.cards.meanings import (
    ANY_HAND,
    SUIT_GROUPS,
    SUIT_WORDS,
    AllOf,
    AnyOf,
    Count,
    Feature,
    Meaning,
    Not,
    all_of,
    conjuncts,
    terms_of,
)
from bridgelab.cards.shorthand import NAME_ENDS, named, parse_shorthand
from bridgelab.errors import InputError

_FEATURES = {
    ">": "more {} than {}",
    ">=": "at least as many {} as {}",
    "=": "as many {} as {}",
    "longest": "no suit longer than {}",
    "rule of": "the rule of {detail}",
    "two suits": "at least {detail[0]}-{detail[1]}",
}
_OPPOSITES = {
    "balanced": "unbalanced",
    "rule of": "less than the rule of {detail}",
    "longest": "a suit longer than {}",
}
_SHORT: dict[object, str] = {
    (0, 0): "void",
    (1, 1): "singleton",
    (2, 2): "doubleton",
    (0, 1): "singleton or void",
}
_MOST_TERMS = 4
"""A footnote gives a choice of more terms than this only by its limits."""


def plain_words(meaning: Meaning) -> str:
    """All that a meaning says.

    >>> plain_words(parse_shorthand("12+ or (10-11, rule of 20), 5+S, no short suit"))
    '12+ points, or 10-11 points with the rule of 20; 5+ spades; no singleton or void'
    """
    parts = conjuncts(meaning)
    has_choice = any(isinstance(part, AnyOf) for part in parts)
    return ("; " if has_choice else ", ").join(_each(parts, nested=False)) or "any hand"


@functools.lru_cache(maxsize=4096)
def footnote(alert: str) -> str:
    """An alert as it is shown under an auction. It is empty if nothing is left to say.

    Shorthand as bridgelab writes it is cut down to what a player would tell the opponents, which
    leaves out the tie-breaks between suits. Any other text is kept as it is.

    >>> footnote("Transfer -- 5+ spades, spades >= hearts"), footnote("5+ !S; forcing")
    ('Transfer: 5+ spades', '5+ !S; forcing')
    """
    name = alert.rpartition(NAME_ENDS)[0]
    try:
        meaning = parse_shorthand(alert)
    except InputError:
        return alert
    if named(name, meaning) != alert:
        return alert
    gist = _gist(meaning)
    return ": ".join(filter(None, [name, "" if gist == ANY_HAND else plain_words(gist)]))


def _each(parts: tuple[Meaning, ...], *, nested: bool) -> list[str]:
    """The words for each part. A limit that both majors share, or both minors, is said once."""
    words = {part: _words(part, nested=nested) for part in parts}
    for part in parts:
        for group in ("major", "minor"):
            if part in words and _is_most_cards(part) and part.suit in SUIT_GROUPS[group]:
                other = part._replace(suit=SUIT_GROUPS[group].replace(part.suit, ""))
                if words.pop(other, None):
                    words[part] = f"no {(part.high or 0) + 1:g}-card {group}"
    return [*words.values()]


def _is_most_cards(part: Meaning) -> TypeGuard[Count]:
    """Whether it is only an upper limit on the length of one suit."""
    is_length = isinstance(part, Count) and part.what == "length" and part.suit in SUIT_WORDS
    return is_length and not part.low and part.high is not None  # type: ignore[union-attr]


def _words(meaning: Meaning, *, nested: bool) -> str:
    match meaning:
        case AllOf(parts) if parts:
            first, *others = _each(parts, nested=True)
            if others and first.endswith("points"):
                return f"{first} with {series_of(others, 'and')}"
            return series_of([first, *others], "and")
        case AnyOf(parts) if parts:
            link = ", or " if any(isinstance(part, AllOf) for part in parts) else " or "
            choice = link.join(_words(part, nested=True) for part in parts)
            return f"({choice})" if nested else choice
        case Not(Feature(what) as feature) if what in _OPPOSITES:
            return _filled(_OPPOSITES[what], feature)
        case Not(AllOf() | AnyOf() as part):
            return f"not ({_words(part, nested=False)})"
        case Not(part):
            words = _words(part, nested=True)
            return f"no {words[2:]}" if words.startswith("a ") else f"not {words}"
        case Feature("stopper" | "good" as what, (suit,)) if suit in SUIT_WORDS:
            name = SUIT_WORDS[suit].removesuffix("s")
            return f"a {name} stopper" if what == "stopper" else f"a good {name} suit"
        case Feature(what, suits) if what in _FEATURES and set(suits) <= set(SUIT_WORDS):
            return _filled(_FEATURES[what], meaning)
        case Count():
            return _count_words(meaning)
    return str(meaning)


def _filled(words: str, feature: Feature) -> str:
    return words.format(*(SUIT_WORDS.get(s, s) for s in feature.suits), detail=feature.detail)


def _count_words(count: Count) -> str:
    words = str(count)
    if count.what.startswith("of the top") and count.suit in SUIT_WORDS:
        return words.replace(" in ", " ")
    if count.what == "length" and count.suit in SUIT_GROUPS:
        if short := _SHORT.get((count.low, count.high)):
            return f"a {short}" if count.suit == "suit" else f"a {short} in a {count.suit}"
        return f"a {words if count.high is None else words.replace(' card', '-card')}"
    if count.high == 0:
        return f"no {words[2:]}"
    return f"at most {count._replace(low=count.high or 0)!s}" if _is_most_cards(count) else words


def _gist(meaning: Meaning) -> Meaning:
    """A simpler meaning, which every hand that fits this one fits too."""
    match meaning:
        case AllOf(parts):
            gist = conjuncts(all_of(map(_gist, parts)))
            return all_of(part for part in gist if not any(_says_more(o, part) for o in gist))
        case AnyOf(parts) if parts:
            terms = terms_of(meaning)
            is_simple = len(terms) <= _MOST_TERMS and all(
                not isinstance(term, Feature) or len(term.suits) < 2 for term in terms
            )
            return meaning if is_simple else _limits([_gist(part) for part in parts])
        case Feature("longest", (suit,)):
            return Count("length", suit, 4, None)
        case Feature(">=" | "=") | Not(Feature("rule of")):
            return ANY_HAND
    return ANY_HAND if _is_most_cards(meaning) and (meaning.high or 0) >= 4 else meaning


def _says_more(one: Meaning, other: Meaning) -> bool:
    """Whether they count the same thing, and the first is within the limits of the second."""
    return one != other and _limits([one, other]) == other


def _limits(choices: list[Meaning]) -> Meaning:
    """The limits of whatever every choice counts."""
    counts = [{(c.what, c.suit): c for c in conjuncts(m) if isinstance(c, Count)} for m in choices]
    limits = []
    for key in counts[0]:
        if all(key in each for each in counts):
            low, highs = min(each[key].low for each in counts), [each[key].high for each in counts]
            high = None if None in highs else max(high or 0 for high in highs)
            limits += [Count(*key, low, high)] if low or high is not None else []
    return all_of(limits)
