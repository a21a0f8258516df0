"""The scripts and style sheets in `web/`, as anywidget takes them."""

import base64
import re
from importlib import resources


def script(name: str) -> str:
    """Read a module. anywidget serves only that one, so those that it imports go inside it."""

    def embedded(match: re.Match[str]) -> str:
        code = base64.b64encode(script(match[1]).encode()).decode()
        return f'from "data:text/javascript;base64,{code}";'

    return re.sub(r'from "\./([\w-]+\.js)";', embedded, _read(name))


def style(name: str) -> str:
    """Read a style sheet, after the colours and controls that all the widgets share."""
    return _read("theme.css") + _read(name)


def _read(name: str) -> str:
    return (resources.files(__package__) / "web" / name).read_text("utf-8")
