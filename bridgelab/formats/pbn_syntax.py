"""PBN text as games of tags, with no regard to what the tags mean."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bridgelab.errors import InputError

_TOKEN = re.compile(
    r"""
      \[ [ \t]* (?P<name>\w+) [ \t]* "(?P<value>
            [^"\\\n]* (?: \\. [^"\\\n]* )* (?="[ \t]*\])
          | [^\n]{0,1000}? (?="[ \t]*\])      # some programs escape nothing
        )" [ \t]* \] (?: [ \t]* \n (?![^\S\n]*\n) (?!%) )?
    | (?P<gap> \n (?: [^\S\n]* (?=\n) \n? )+ )
    | ^% [^\n]*
    | ; (?P<aside>[^\n]*)
    | \{ (?P<comment>[^}]*) \}
    | (?P<fault> \{ [^}]* | \[ [^\n]* )
    | (?P<section> (?: [^\[{;"\n]+ | "[^"\n]*" | " | \n (?=[^\S\n]*[^\s%\[]) )+ )
    """,
    re.VERBOSE | re.MULTILINE,
)
_ESCAPE = re.compile(r'\\(["\\])')


@dataclass
class Game:
    start: int
    end: int = 0
    tags: dict[str, str] = field(default_factory=dict)
    """By name in lower case."""
    spellings: dict[str, str] = field(default_factory=dict)
    offsets: dict[str, int] = field(default_factory=dict)
    sections: dict[str, str] = field(default_factory=dict)
    notes: dict[str, list[str]] = field(default_factory=dict)
    """The Note tags that follow each section."""
    comments: list[str] = field(default_factory=list)
    fault: tuple[int, str] | None = None


Token = re.Match[str]


def games_in(text: str) -> Iterator[Game]:
    for tokens in _blocks(text):
        yield from (_game(part) for part in _split_at_repeats(tokens))


def _blocks(text: str) -> Iterator[list[Token]]:
    """Empty lines end games, unless there is one after every line, as after some e-mailing."""
    double_spaced = bool(re.search(r"\]\s*\n\s*\[", text)) and not re.search(
        r"\][^\n\[]*(\n[^\S\n]*\S[^\n]*)*?\n?[^\S\n]*\[\w", text[:100_000]
    )
    block: list[Token] = []
    for token in _TOKEN.finditer(text):
        if token.lastgroup != "gap":
            if token.lastgroup and (block or token.lastgroup in ("value", "fault")):
                block.append(token)
        elif block and not double_spaced:
            yield block
            block = []
    if block:
        yield block


def _split_at_repeats(tokens: list[Token]) -> Iterator[list[Token]]:
    """Of a repeated tag the first counts. But a second deal means a lost empty line, and a game."""
    names = [(token["name"] or "").lower() for token in tokens]
    if names.count("deal") < 2 or (names.count("board") < 2 and len(set(names)) > 1):
        yield tokens
        return
    start, seen = 0, set[str]()
    for place, name in enumerate(names):
        if name in seen and name not in ("", "note"):
            yield tokens[start:place]
            start, seen = place, set()
        seen.add(name)
    yield tokens[start:]


def _game(tokens: list[Token]) -> Game:
    game = Game(tokens[0].start(), tokens[-1].end())
    section = None
    for token in tokens:
        kind = token.lastgroup
        if kind == "value":
            name, value = token["name"].lower(), token["value"]
            value = _ESCAPE.sub(r"\1", value) if "\\" in value else value
            if name == "note":
                game.notes.setdefault(section or "", []).append(value)
            elif name in game.tags:
                section = None
            else:
                section, game.tags[name] = name, value
                game.spellings[name], game.offsets[name] = token["name"], token.start()
        elif kind == "section":
            if section:
                game.sections[section] = f"{game.sections.get(section, '')}\n{token[0]}"
        elif kind == "fault":
            game.fault = game.fault or (token.start(), _fault(token[0]))
        else:
            game.comments.append(token[kind or 0].strip())
    return game


def _fault(text: str) -> str:
    if text.startswith("{"):
        return "a comment opens with { and is never closed"
    return f'{text[:80]!r} is not a tag, such as [Board "1"]'


def cells_of(line: str) -> list[str]:
    """The cells in a line of a table."""
    found = re.findall(r'"((?:[^"\\]|\\.)*)"|(\S+)', line)
    return [_ESCAPE.sub(r"\1", quoted) or bare for quoted, bare in found]


def table_rows(header: str, section: str) -> Iterator[dict[str, str]]:
    """Each row by column name, without the widths and sort marks of the header."""
    names = [column.split("\\")[0].strip(" +-") for column in header.split(";") if column.strip()]
    for line in filter(str.strip, section.split("\n")):
        cells = cells_of(line)
        if len(cells) % max(1, len(names)) or not names:
            raise InputError(
                f"the row {line.strip()[:80]!r} has {len(cells)} cells for {len(names)} columns"
            )
        for start in range(0, len(cells), len(names)):
            yield dict(zip(names, cells[start:], strict=False))
