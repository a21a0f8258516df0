"""The look that the plots share."""

from matplotlib.axes import Axes

BLUE = "#2b6cb0"
GREY = "#b4bcc8"
ORANGE = "#d9730d"


def axes_or_new(ax: Axes | None) -> Axes:
    if ax is None:
        from matplotlib import pyplot  # only now: a caller with Axes may be on another thread

        _, ax = pyplot.subplots(figsize=(7, 4), layout="constrained")
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def literal(text: object) -> str:
    """A user's text, in which dollar signs must not start a formula."""
    return str(text).replace("$", r"\$")


def percent(share: float, digits: int = 1) -> str:
    """Rounded, but never to a 0% or 100% that is not so."""
    step = 10.0**-digits
    if 0 < 100 * share < step:
        return f"<{step:.{digits}f}%"
    if 0 < 100 * (1 - share) < step:
        return f">{100 - step:.{digits}f}%"
    return f"{100 * share:.{digits}f}%"
