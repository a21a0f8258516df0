"""The controls that write and read files."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets

from bridgelab.errors import InputError
from bridgelab.widgets.model.background import Background, Show
from bridgelab.widgets.views.controls import Note, button, column, row, sized


class FileView:
    """A file's name, a button that saves it, and the outcome. Nothing is replaced unasked."""

    def __init__(
        self, name: str, suffixes: dict[str, str], verb: str, save: Callable[[Path], object]
    ) -> None:
        self._verb, self._save_to = verb, save
        self._name = sized(ipywidgets.Text(name, description="File name"), 320)
        options = [(words, suffix) for suffix, words in suffixes.items()]
        self._suffix = sized(ipywidgets.Dropdown(options=options, description="Format"), 330)
        self._suffixes = list(suffixes)
        self._button, self._outcome = button(verb, self._save), Note("bl-outcome")
        self.background = Background(self._outcome.warn)
        self._controls = row(
            [self._name, *[self._suffix] * (len(options) > 1), self._button], "bl-row"
        )
        self.widget = column([self._controls, self._outcome.widget])
        for control in (self._name, self._suffix):
            control.observe(self._changed, "value")

    def add_loading(self, load: Callable[[Path], object]) -> None:
        def work(show: Show) -> None:
            load(self._path())
            self._outcome.say(f"Loaded {self._path()}")

        self._controls.children += (button("Load", lambda: self.background.start(work)),)

    def _changed(self, change: Any) -> None:
        self._button.description = self._verb
        typed = Path(self._name.value.strip()).suffix.lower()
        if typed in self._suffixes and change.owner is self._name:
            self._suffix.value = typed

    def _path(self) -> Path:
        path = Path(self._name.value.strip()).expanduser()
        if not path.name:
            raise InputError("give the file a name")
        stem = path.stem if path.suffix.lower() in self._suffixes else path.name
        same = path.suffix.lower() == self._suffix.value
        return (path if same else path.with_name(stem + self._suffix.value)).absolute()

    def _save(self) -> None:
        def work(show: Show) -> None:
            path, confirmed = self._path(), self._button.description == "Replace"
            if path.exists() and not confirmed:
                self._button.description = "Replace"
                self._outcome.say(f"{path} is already there. Press Replace, or change the name.")
                return
            self._button.description = self._verb
            self._outcome.say("Saving…")
            self._save_to(path)
            self._outcome.say(f"Saved {path}")

        self.background.start(work)
