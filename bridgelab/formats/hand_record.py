"""A page of diagrams to print."""

from html import escape
from typing import TextIO

import pandas as pd

from bridgelab.cards.diagrams import compass_html
from bridgelab.frames.show import show

_STYLE = """
body { font: 10pt sans-serif; margin: 1em; }
h1 { font-size: 14pt; }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(21em, 1fr)); font-size: 8pt; }
section { border: 1px solid #bbb; margin: 0 -1px -1px 0; padding: 0 0.6em; break-inside: avoid; }
section p { margin: 0 0 0.5em; white-space: pre-line; overflow-wrap: anywhere; }
@page { margin: 10mm; }
@media print { body { margin: 0; } }
"""


def write_html(table: pd.DataFrame, file: TextIO) -> None:
    events = table["event"].dropna().unique() if "event" in table else []
    title = escape(str(events[0]) if len(events) == 1 else "Hand record")
    file.write(
        f'<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n<main>\n"
    )
    for board in show(table, limit=None).boards:
        diagram = compass_html(board.hands, board.caption, board.tricks)
        notes = escape("\n".join(board.notes))
        file.write(f"<section>{diagram}<p>{notes}</p></section>\n")
    file.write("</main>\n</body>\n</html>\n")
