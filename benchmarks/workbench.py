"""How long the Workbench takes to work out its feedback. The median of three runs."""

import statistics
import time

from benchmarks.timing import RUNS, seconds
from bridgelab.widgets.model.describing import describe
from bridgelab.widgets.model.feedback import feedback_on
from bridgelab.widgets.model.setup import Setup


def seat(**bid):
    return {"any_of": [{"bid": bid}]}


SETUPS = {
    "1NT opposite a fixed hand": {
        "N": {"cards": "K42.QT2.K98.J653"},
        "S": seat(preset="one_notrump"),
    },
    "1NT and Stayman": {"S": seat(preset="one_notrump"), "N": seat(preset="stayman")},
    "25 points and a major fit": {"NS": {"points": "25+", "fit_suit": "major"}},
    "A weak two and a double": {
        "E": seat(preset="weak_two", suit="H"),
        "S": seat(preset="takeout_double", over="H"),
    },
    "A bid in all four seats": {
        "S": seat(preset="one_of", suit="S"),
        "W": seat(preset="overcall", suit="H", over="S"),
        "N": seat(preset="limit_raise", suit="S"),
        "E": seat(preset="passes"),
    },
}


def feedback(setup):
    return feedback_on(setup, describe(setup))


if __name__ == "__main__":
    for name, fields in SETUPS.items():
        setup = Setup.model_validate(fields)
        feedback(setup)  # compile or load before any clock starts
        times = [seconds(feedback, setup, clock=time.perf_counter) for _ in range(RUNS)]
        print(f"{name}: {1000 * statistics.median(times):.0f} ms")
