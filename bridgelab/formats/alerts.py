"""The column `alerts`: a line such as "1: 15-17" for each call that was alerted or explained."""

import re
from collections.abc import Mapping

from bridgelab.errors import InputError


def alerts_text(alerts: Mapping[int, str]) -> str | None:
    """From the explanations, by the number of the call in the auction."""
    lines = (f"{place}: {' '.join(text.split())}".strip() for place, text in sorted(alerts.items()))
    return "\n".join(lines) or None


def alerts_in(text: str) -> dict[int, str]:
    alerts = {}
    for line in text.splitlines():
        if not (match := re.fullmatch(r"(\d{1,3}): ?(.*)", line)):
            raise InputError(
                f'the alert {line!r} must start with the number of its call: "1: 15-17"'
            )
        alerts[int(match[1])] = match[2]
    return alerts
