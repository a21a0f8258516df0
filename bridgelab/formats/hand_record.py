"""A page of diagrams to print: a hand record, or a hand-out for a lesson."""

from html import escape
from typing import TextIO

import pandas as pd

from bridgelab.frames.show import diagrams_of

# Plain boards go three across and six down on A4 and on Letter. Those with an auction or remarks
# go two across, in larger type.
_STYLE = """
body { margin: 1em; font: 10pt Arial, Helvetica, "Liberation Sans", sans-serif; }
h1 { margin: 0 0 0.3em; font-size: 13pt; overflow-wrap: anywhere; }
main {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(22em, 100%), 1fr));
  padding: 0 1px 1px 0;
}
section { margin: 0 -1px -1px 0; padding: 0.6em; border: 1px solid #aaa; break-inside: avoid; }
@page { margin: 10mm; }
@media print {
  body { margin: 0; }
  main.plain { font-size: 7.5pt; }
  main.plain section { padding: 0.2em 0.4em; }
}
"""


def write_html(
    table: pd.DataFrame,
    file: TextIO,
    *,
    title: str | None = None,
    hide: object = None,
    answers: bool = True,
) -> None:
    """Write a page that needs no other file. Its title is by default the table's one event."""
    diagrams = diagrams_of(table, hide, answers)
    if title is None:
        events = table["event"].dropna().unique() if "event" in table else []
        title = events[0] if len(events) == 1 else "Hand record"
    heading = escape(str(title))
    layout = "plain" if all(diagram.is_plain for diagram in diagrams) else "annotated"
    file.write(
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width">\n'
        f"<title>{heading}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n"
        f'<h1>{heading}</h1>\n<main class="{layout}">\n'
    )
    file.writelines(f"<section>{diagram.html()}</section>\n" for diagram in diagrams)
    file.write("</main>\n</body>\n</html>\n")
