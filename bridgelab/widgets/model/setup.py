"""All that has been entered in a Workbench, as it was typed, and its file."""

import json
import os
import secrets
from pathlib import Path
from typing import Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bridgelab.constraints.presets import LABELS
from bridgelab.errors import InputError
from bridgelab.formats.paths import replacing
from bridgelab.text_files import decoded

FORMAT, VERSION = "bridgelab set-up", 1
MOST_DEALS = 1_000_000
MOST_DESCRIPTIONS = 8
LARGEST_SEED = 10**15
LARGEST_FILE = 1_000_000

Suit = Literal["", "S", "H", "D", "C"]
Shape = Literal["", "balanced", "semibalanced", "unbalanced", "five_five", "short_suit"]
Quality = Literal[
    "",
    "stopper",
    "one_of_top_three",
    "two_of_top_three",
    "all_of_top_three",
    "three_of_top_five",
    "none_of_top_three",
]
FitSuit = Literal["any", "major", "S", "H", "D", "C"]
Kind = Literal["deal", "tricks", "compare", "lead", "par"]
Preset: TypeAlias = Literal[("", *LABELS)]  # type: ignore[valid-type]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class SuitSetup(_Part):
    length: str = ""
    quality: Quality = ""


class Bid(_Part):
    """A preset, which uses only the arguments that it has."""

    preset: Preset = ""
    suit: Suit = ""
    other: Suit = ""
    over: Suit = ""
    level: Literal[3, 4] = 3


class Description(_Part):
    """One kind of hand. All that is filled in must hold."""

    points: str = ""
    shape: Shape = ""
    patterns: str = ""
    spades: SuitSetup = SuitSetup()
    hearts: SuitSetup = SuitSetup()
    diamonds: SuitSetup = SuitSetup()
    clubs: SuitSetup = SuitSetup()
    bid: Bid = Bid()


class SeatSetup(_Part):
    cards: str = ""
    any_of: list[Description] = Field(
        default=[Description()], min_length=1, max_length=MOST_DESCRIPTIONS
    )
    none_of: list[Description] = Field(default=[], max_length=MOST_DESCRIPTIONS)


class SideSetup(_Part):
    points: str = ""
    fit_suit: FitSuit = "any"
    fit: str = ""


class Setup(_Part):
    N: SeatSetup = SeatSetup()
    E: SeatSetup = SeatSetup()
    S: SeatSetup = SeatSetup()
    W: SeatSetup = SeatSetup()
    NS: SideSetup = SideSetup()
    EW: SideSetup = SideSetup()
    question: Kind = "tricks"
    contract: str = "3NT by S"
    contracts: str = "3NT by S, 4S by S"
    side: Literal["NS", "EW"] = "NS"
    num: int = Field(default=1000, ge=1, le=MOST_DEALS)
    dealer: Literal["", "N", "E", "S", "W"] = ""
    vul: Literal["", "none", "NS", "EW", "both"] = ""
    seed: int = Field(default_factory=lambda: secrets.randbelow(10**6), ge=0, le=LARGEST_SEED)

    def seat(self, name: str) -> SeatSetup:
        found: SeatSetup = getattr(self, name)
        return found

    def snapshot(self) -> "Setup":
        return self.model_copy(deep=True)


def save_setup(setup: Setup, path: str | os.PathLike[str]) -> None:
    data = {"format": FORMAT, "version": VERSION, **setup.model_dump()}
    with replacing(Path(path).expanduser()) as file:
        file.write(json.dumps(data, indent=2).encode() + b"\n")


def load_setup(path: str | os.PathLike[str]) -> Setup:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"give the name of a saved set-up, not {path!r}")
    problem = f"cannot load the set-up {str(path)!r}"
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"{problem}: {error.strerror}") from None
    if len(content) > LARGEST_FILE:
        raise InputError(f"{problem}: it has more than {LARGEST_FILE:,} bytes")
    try:
        data = json.loads(decoded(content) or "")
    except (ValueError, RecursionError) as error:
        raise InputError(f"{problem}: it is not JSON ({error})") from None
    if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
        raise InputError(f"{problem}: it was not saved by a Workbench")
    if repr(version := data.pop("version", None)) != repr(VERSION):
        raise InputError(
            f"{problem}: its version is {version!r}, and this bridgelab reads {VERSION}"
        )
    if "seed" not in data:
        raise InputError(f"{problem}: it has no seed")
    try:
        return Setup.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{problem}: {'.'.join(map(str, first['loc']))}: {first['msg']}") from None
