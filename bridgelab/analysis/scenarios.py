"""The vulnerabilities at which a comparison is scored."""

from collections.abc import Collection, Iterable

import pandas as pd

from bridgelab.analysis.scoring import as_vulnerability
from bridgelab.cards.contract import Contract
from bridgelab.cards.seats import SIDE_NAMES, SIDES, Vulnerability
from bridgelab.frames.by_row import ByRow


def declaring_sides(choices: Iterable[ByRow[Contract]]) -> set[str]:
    """The sides that declare any of these contracts."""
    return {one.declarer.side for rows in choices for one in rows.distinct if one.declarer}


def scenarios(table: pd.DataFrame, vul: object, declaring: Collection[str]) -> list[Vulnerability]:
    """`vul` if it is given; else each of the table's that makes a difference to the declarers."""
    if vul is None and "vul" in table:
        given = [as_vulnerability(value) for value in table["vul"].dropna().unique()]
    else:
        given = [] if vul is None else [as_vulnerability(vul)]
    found = {as_it_matters(value, declaring) for value in given or [Vulnerability.NONE]}
    return [value for value in Vulnerability if value in found]


def as_it_matters(vul: Vulnerability, declaring: Collection[str]) -> Vulnerability:
    """Leave out the vulnerability of a side that never declares."""
    north_south, east_west = (side in declaring and vul.includes(side) for side in SIDES)
    return list(Vulnerability)[north_south + 2 * east_west]


def in_words(vul: Vulnerability, declaring: Collection[str]) -> str:
    """Describe a vulnerability by the sides that declare."""
    if vul in SIDES:
        return f"{SIDE_NAMES[vul]} vulnerable"
    if len(declaring) == 1:
        return f"{SIDE_NAMES[next(iter(declaring))]} not vulnerable"
    return "both vulnerable" if vul is Vulnerability.BOTH else "nobody vulnerable"
