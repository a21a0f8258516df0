"""The controls that write and read files."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets

from bridgelab.errors import InputError
from bridgelab.widgets.model.background import Background
from bridgelab.widgets.views.controls import Note, button, column, reveal, row, sized

Action = Callable[[Path], str]
"""Does something with a file, and says what."""


class FileView:
    """A file's name, a button that saves it, and the outcome. Nothing is lost unasked."""

    def __init__(self, name: str, suffixes: dict[str, str], verb: str, save: Action) -> None:
        self._name = sized(ipywidgets.Text(name, description="File name"), 320)
        options = [(words, suffix) for suffix, words in suffixes.items()]
        self._suffix = sized(ipywidgets.Dropdown(options=options, description="Format"), 330)
        self._suffixes = list(suffixes)
        self._outcome = Note("bl-outcome")
        self._background = Background(self._outcome.warn)
        # A button of its own, which a double click on the first cannot reach.
        self._confirm = button("", self._confirmed, button_style="warning")
        self._waiting: Action | None = None
        self._ask(None)
        choices = [self._suffix] if len(options) > 1 else []
        saving = button(verb, lambda: self._save(save))
        self._controls = row([self._name, *choices, saving], "bl-row")
        self.widget = column([self._controls, self._outcome.widget, row([self._confirm])])
        for control in (self._name, self._suffix):
            control.observe(self._changed, "value")

    def add_loading(self, load: Action, has_changes: Callable[[], bool]) -> None:
        def clicked() -> None:
            if has_changes():
                self._ask(load, "Load anyway", "What you have entered is not saved.")
            else:
                self._do(load)

        self._controls.children += (button("Load", clicked),)

    def _save(self, save: Action) -> None:
        def unless_there(path: Path) -> str:
            if not path.exists():
                return save(path)
            question = f"{path} is already there. Replace it, or change the name."
            self._ask(save, "Replace", question)
            return question

        self._do(unless_there)

    def _ask(self, action: Action | None, answer: str = "", question: str = "") -> None:
        self._waiting, self._confirm.description = action, answer
        self._outcome.say(question)
        reveal(self._confirm, action is not None)

    def _confirmed(self) -> None:
        if self._waiting:
            self._do(self._waiting)

    def _do(self, action: Action) -> None:
        name, suffix = self._name.value, self._suffix.value
        self._ask(None, question="Working…")
        self._background.start(lambda _: self._outcome.say(action(self._path(name, suffix))))

    def _changed(self, change: Any) -> None:
        self._ask(None)
        typed = Path(self._name.value.strip()).suffix.lower()
        if typed in self._suffixes and change.owner is self._name:
            self._suffix.value = typed

    def _path(self, name: str, suffix: str) -> Path:
        path = Path(name.strip()).expanduser()
        if not path.name:
            raise InputError("give the file a name")
        if path.suffix.lower() != suffix:
            stem = path.stem if path.suffix.lower() in self._suffixes else path.name
            path = path.with_name(stem + suffix)
        return path.absolute()
