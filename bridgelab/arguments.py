"""Checks on plain arguments."""

from numbers import Integral

from bridgelab.errors import InputError


def whole_number(
    name: str, value: object, least: int | None = None, most: int | None = None
) -> int:
    """`value` as an int within the bounds. A float such as 1e6 counts; a bool does not."""
    if (isinstance(value, Integral) and not isinstance(value, bool)) or (
        isinstance(value, float) and value.is_integer()
    ):
        number = int(value)
        if (least is None or number >= least) and (most is None or number <= most):
            return number
    if least is None:
        bounds = ""
    else:
        bounds = f", {least} or more" if most is None else f" from {least} to {most}"
    raise InputError(f"{name} must be a whole number{bounds}, not {value!r}")
