"""Paragraphs and tables, laid out as plain text or as HTML.

The HTML inherits its colours and uses inline styles only, so it is legible in light and dark
themes, and in a notebook that is not yet trusted.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from bridgelab.cards.diagrams import red_suits, without_formulas

_PARAGRAPH_STYLES = {
    "plain": "margin:0.5em 0",
    "answer": "margin:0.3em 0;font-size:120%;white-space:pre-line;font-weight:600",
    "small": "margin:0.5em 0;font-size:90%;opacity:0.8",
}
_RULE = "1px solid rgba(128,128,128,0.6)"


class Paragraph(NamedTuple):
    """Some sentences."""

    text: str
    style: Literal["plain", "answer", "small"] = "plain"


class Cell(NamedTuple):
    """A figure, and beside it in lighter type its interval."""

    text: str
    aside: str = ""
    bold: bool = False


class Table(NamedTuple):
    """Groups of rows, whose first cells are labels. A heading may have several lines."""

    headings: Sequence[str]
    groups: Sequence[Sequence[Sequence[Cell]]]


Block: TypeAlias = Paragraph | Table


def as_text(blocks: Iterable[Block]) -> str:
    """Lay the blocks out for a terminal."""
    return "\n\n".join(
        block.text if isinstance(block, Paragraph) else _table_text(block) for block in blocks
    )


def as_html(blocks: Iterable[Block]) -> str:
    """Lay the blocks out for a notebook."""
    parts = (
        f'<p style="max-width:60em;{_PARAGRAPH_STYLES[block.style]}">{red_suits(block.text)}</p>'
        if isinstance(block, Paragraph)
        else _table_html(block)
        for block in blocks
    )
    return without_formulas("".join(parts))


def _table_text(table: Table) -> str:
    depth = 1 + max(heading.count("\n") for heading in table.headings)
    rows = [row for group in table.groups for row in group]
    columns = []
    for number, (heading, *cells) in enumerate(zip(table.headings, *rows, strict=True)):
        aside_width = max(len(cell.aside) for cell in cells)
        texts = [f"{c.text} {c.aside:{aside_width}}" if aside_width else c.text for c in cells]
        texts = [*([""] * depth + heading.split("\n"))[-depth:], *texts]
        width = max(map(len, texts))
        columns.append([text.rjust(width) if number else text.ljust(width) for text in texts])
    lines = iter("   ".join(line).rstrip() for line in zip(*columns, strict=True))
    head = [next(lines) for _ in range(depth)]
    groups = ["\n".join(next(lines) for _ in group) for group in table.groups]
    return "\n".join([*head, ("\n\n" if len(groups) < len(rows) else "\n").join(groups)])


def _table_html(table: Table) -> str:
    head = "".join(
        f'<th colspan="{2 if number else 1}" style="text-align:{"center" if number else "left"};'
        f'vertical-align:bottom;padding:0.3em 0.7em">{"<br>".join(map(red_suits, lines))}</th>'
        for number, lines in enumerate(heading.split("\n") for heading in table.headings)
    )
    body = "".join(
        f'<tbody style="border-top:{_RULE}">{"".join(map(_row_html, group))}</tbody>'
        for group in table.groups
    )
    return (
        '<div style="overflow-x:auto"><table style="border-collapse:collapse;margin:0.8em 0;'
        f'color:inherit;font-size:100%;font-variant-numeric:tabular-nums;border-bottom:{_RULE}">'
        f"<thead><tr>{head}</tr></thead>{body}</table></div>"
    )


def _row_html(row: Sequence[Cell]) -> str:
    label, *cells = row
    figures = "".join(
        '<td style="text-align:right;white-space:nowrap;padding:0.2em 0.4em 0.2em 1em'
        f'{";font-weight:bold" * cell.bold}">{red_suits(cell.text)}</td>'
        '<td style="text-align:left;white-space:nowrap;padding:0.2em 0.7em 0.2em 0;font-size:85%;'
        f'opacity:0.7">{red_suits(cell.aside)}</td>'
        for cell in cells
    )
    heading = f'<th style="text-align:left;padding:0.2em 0.7em">{red_suits(label.text)}</th>'
    return f"<tr>{heading}{figures}</tr>"
