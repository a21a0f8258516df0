"""Labelled controls that each edit one field of a model, and other small parts."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets

from bridgelab.widgets.model.background import in_words

LABEL_WIDTH = "68px"
SUIT_CHOICES = {"": "", "S": "♠", "H": "♥", "D": "♦", "C": "♣"}


class Form:
    """Makes the controls of one part of a model, and says when the user has changed it."""

    def __init__(
        self, part: object, on_change: Callable[[], object], label_width: str = LABEL_WIDTH
    ) -> None:
        self._part, self._on_change, self._label_width = part, on_change, label_width

    def text(self, field: str, label: str, hint: str = "") -> Any:
        return self._bound(ipywidgets.Text, field, label, placeholder=hint)

    def choice(self, field: str, label: str, choices: Mapping[Any, str]) -> Any:
        options = [(words, value) for value, words in choices.items()]
        return self._bound(ipywidgets.Dropdown, field, label, options=options)

    def number(self, field: str, label: str, least: int, most: int) -> Any:
        return self._bound(ipywidgets.BoundedIntText, field, label, min=least, max=most)

    def _bound(self, kind: Any, field: str, label: str, **options: Any) -> Any:
        style = {"description_width": self._label_width}
        control = kind(value=getattr(self._part, field), description=label, style=style, **options)

        def changed(change: Any) -> None:
            setattr(self._part, field, change.new)
            self._on_change()

        control.observe(changed, "value")
        return control.add_class("bl-field")


class Note:
    """Text on the page, which takes no room while it is empty."""

    def __init__(self, *classes: str) -> None:
        # The first two stop MathJax from reading dollar signs as a formula.
        self.widget = styled(ipywidgets.HTML(), "tex2jax_ignore", "mathjax_ignore", *classes)
        self.html("")

    def html(self, markup: str) -> None:
        self.widget.value = markup
        reveal(self.widget, bool(markup))

    def say(self, text: str) -> None:
        self.html(escape(text))

    def warn(self, error: Exception) -> None:
        self.html(f'<span class="bl-error" role="alert">{escape(in_words(error))}</span>')


def button(label: str, action: Callable[[], object], **options: Any) -> Any:
    made = ipywidgets.Button(description=label, **options)
    made.on_click(lambda _: action())
    return made


def toggle(label: str, action: Callable[[bool], object], **options: Any) -> Any:
    made = ipywidgets.ToggleButton(description=label, **options)
    made.observe(lambda change: action(change.new), "value")
    return made


def title(text: str) -> Any:
    return styled(ipywidgets.HTML(escape(text)), "bl-title")


def row(children: Iterable[Any], *classes: str) -> Any:
    return styled(ipywidgets.HBox(list(children)), *classes)


def column(children: Iterable[Any], *classes: str) -> Any:
    return styled(ipywidgets.VBox(list(children)), *classes)


def styled(widget: Any, *classes: str) -> Any:
    for name in classes:
        widget.add_class(name)
    return widget


def sized(widget: Any, pixels: int) -> Any:
    widget.layout.width = f"{pixels}px"
    return widget


def reveal(widget: Any, shown: bool) -> None:
    widget.layout.display = None if shown else "none"


def mark(widget: Any, name: str, marked: bool) -> None:
    (widget.add_class if marked else widget.remove_class)(name)


def root(children: Iterable[Any], *classes: str) -> Any:
    css = Path(__file__).with_name("style.css").read_text("utf-8")
    sheet = ipywidgets.HTML(f"<style>{css}</style>", layout={"display": "none"})
    return column([sheet, *children], "bl-root", *classes)
