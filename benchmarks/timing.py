"""What the timed benchmarks share."""

import argparse
import time

RUNS = 3


def seconds(work, *arguments, clock=time.process_time):
    start = clock()
    work(*arguments)
    return clock() - start


def run_named(description, *measurements):
    """Run those named on the command line, or all."""
    by_name = {measure.__name__: measure for measure in measurements}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("names", nargs="*", help=", ".join(by_name))
    for name in parser.parse_args().names or by_name:
        by_name[name]()
