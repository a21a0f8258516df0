"""A set-up as the Python that gives the same deals."""

from bridgelab.cards.seats import SEATS, SIDE_NAMES, Seat
from bridgelab.widgets.model.describing import describe
from bridgelab.widgets.model.questions import question_of
from bridgelab.widgets.model.setup import Setup


def as_python(setup: Setup, count: int) -> str:
    described = describe(setup)
    lines = ["import bridgelab as bl"]
    if described.tests:
        lines += [f"from bridgelab import {', '.join(sorted(described.tests))}", ""]
        lines += [f"{_variable(name)} = {test!r}" for name, test in described.tests.items()]
    arguments = [str(count), " & ".join(map(_variable, described.tests))]
    arguments += [f'{seat}="{hand}"' for seat, hand in described.fixed.items()]
    arguments += [f'dealer="{setup.dealer}"' * bool(setup.dealer)]
    arguments += [f'vul="{setup.vul}"' * bool(setup.vul), f"seed={setup.seed}"]
    lines += ["", f"deals = bl.deal({', '.join(filter(None, arguments))})"]
    return "\n".join([*lines, *question_of(setup, described).code()])


def _variable(name: str) -> str:
    words = Seat(name).full_name if name in SEATS else SIDE_NAMES[name]
    return words.lower().replace("-", "_")
