"""The questions that the Workbench offers, and a worked example of each."""

from typing import Any

from bridgelab.widgets.model.workbench.averages import JustDeal, Par, Tricks
from bridgelab.widgets.model.workbench.chances import HowOften, PlayOfSuit
from bridgelab.widgets.model.workbench.choices import Compare, Lead, Lines
from bridgelab.widgets.model.workbench.lesson import Lesson
from bridgelab.widgets.model.workbench.questions import Question
from bridgelab.widgets.model.workbench.setup import Setup

QUESTIONS: dict[str, type[Question]] = {
    "tricks": Tricks,
    "compare": Compare,
    "lead": Lead,
    "lines": Lines,
    "suit": PlayOfSuit,
    "often": HowOften,
    "lesson": Lesson,
    "par": Par,
    "deal": JustDeal,
}
_EXAMPLES: dict[str, dict[str, Any]] = {
    "tricks": {"N": {"cards": "K42.QT2.K98.J653"}, "S": {"shows": "15-17, balanced"}},
    "compare": {
        "N": {"cards": "KJ84.Q7.A962.J53"},
        "dealer": "S",
        "auction": "1NT Pass 2C Pass 2S Pass",
    },
    "lead": {
        "W": {"cards": "QJT82.74.K93.862"},
        "dealer": "S",
        "auction": "1NT Pass 3NT Pass Pass Pass",
    },
    "lines": {
        "N": {"cards": "AKQ.432.AK32.432"},
        "S": {"cards": "432.AQ5.Q54.AKQJ"},
        "contract": "6NT by S",
        "play": "SJ",
        "lines": [
            {"name": "Finesse", "play": "SA ? S2 H2 ? ~HQ"},
            {"name": "Drop the king", "play": "SA ? S2 H2 ? HA ? H5 ? H3"},
        ],
    },
    "suit": {"combination": {"north": "AJ93", "south": "K752", "need": 4}},
    "often": {
        "counted": {"holder": "E", "measure": "spades"},
        "N": {"cards": "K42.QT2.K98.J653"},
        "S": {"cards": "AQ873.K4.A72.Q82"},
    },
    "lesson": {
        "dealer": "S",
        "topics": [
            {"name": "Stayman", "boards": 6, "auction": "1NT P 2C"},
            {"name": "Transfer", "boards": 6, "auction": "1NT P 2D"},
            {"name": "Raise to game", "boards": 4, "auction": "1NT P 3NT"},
        ],
    },
    "par": {"S": {"shows": "12-14, 5+S"}, "W": {"shows": "10-15, 6+H"}, "num": 100},
    "deal": {"NS": {"points": "25+", "fit_suit": "major"}, "num": 100},
}


def question_of(setup: Setup) -> Question:
    return QUESTIONS[setup.question](setup)


def example_of(question: str) -> Setup:
    return Setup.model_validate({"question": question, "seed": 1, **_EXAMPLES[question]})
