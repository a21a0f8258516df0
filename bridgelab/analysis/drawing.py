"""The plots of a comparison: each choice against the baseline, as a whole or for each value."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from bridgelab.analysis.results import Results
from bridgelab.analysis.scoresheet import IMPS, Scoresheet, Scoring
from bridgelab.analysis.sweeps import Part, split, titles
from bridgelab.analysis.verdicts import Finding, judge
from bridgelab.cards.seats import Vulnerability
from bridgelab.plot.heatmaps import Winner, winners_map
from bridgelab.plot.intervals import interval_chart
from bridgelab.plot.style import COLOURS, GREY, literal, title_above
from bridgelab.plot.trends import draw_trends
from bridgelab.stats import percent


def draw_choices(
    results: Results, scoring: Scoring, vuls: Sequence[Vulnerability], ax: Axes | None
) -> Axes:
    """Draw a line for each choice, in the order of the report."""
    sheet, subject = results.sheet, results.subject
    groups = subject.groups(sheet, judge(sheet, scoring, vuls[0])) if len(sheet) else [sheet.kept]
    choices = [choice for group in groups for choice in group]
    rates = (subject.success(sheet, choice) for choice in choices)
    ax = interval_chart(
        {
            results.vul_in_words(vul): pd.DataFrame(
                [_figures(sheet, choice, scoring, vul) for choice in choices],
                [*map(subject.label, choices)],
            )
            for vul in vuls
        },
        notes=["" if pd.isna(rate) else f"{verb} {percent(rate, 0)}" for verb, rate in rates],
        reference=scoring.tie,
        ax=ax,
    )
    count = len(sheet) if scoring is IMPS else sheet.counted.sum()
    deals = f"{'up to ' * (len(sheet.kept) < len(sheet.tricks))}{count:,} deals"
    ax.set_xlabel(literal(f"{_axis_label(results, scoring)}, with 95% intervals ({deals})"))
    ax.set_ylabel(subject.heading)
    if scoring is not IMPS:
        ax.xaxis.set_major_formatter(PercentFormatter(xmax=1))
    return ax


def draw_sweep(
    results: Results, by: Any, scoring: Scoring, vul: Vulnerability, ax: Axes | None
) -> Axes:
    """Draw the choices against one expression; or, against two, a map of which is best."""
    index, parts = split(results, by)
    index = index.set_names(titles(by, index))
    sheet, subject = results.sheet, results.subject
    setting = f"{scoring.name}, with {results.vul_in_words(vul)}"
    if index.nlevels == 2 or len(sheet.tricks) > len(COLOURS):
        results.verdict(scoring, vul)  # refuses a scoring at which there is none
        winners = [_winner(results, part, scoring, vul) for part in parts]
        ax = winners_map(index, winners, [*map(subject.label, sheet.tricks)], ax)
        gain = "IMPs a board" if scoring is IMPS else "matchpoints"
        against = "the field" if sheet.has_field(scoring) else "the next best"
        title_above(ax, f"The best choice at {setting},\nand its {gain} against {against}")
        return ax
    lines = {
        subject.label(choice): pd.DataFrame(
            [_figures(p.sheet, choice, scoring, vul) for p in parts]
        )
        for choice in sheet.tricks
        if choice != sheet.baseline or sheet.has_field(scoring) or len(sheet.tricks) == 1
    }
    levels = index.get_level_values(0).to_series()
    ax = draw_trends(levels, lines, ax)
    ax.axhline(scoring.tie, color=GREY, zorder=0)
    ax.set_ylabel(literal(f"{_axis_label(results, scoring)},\nwith 95% intervals"))
    if scoring is not IMPS:
        ax.yaxis.set_major_formatter(PercentFormatter(xmax=1, decimals=0))
    title_above(ax, f"At {setting}")
    return ax


def _winner(results: Results, part: Part, scoring: Scoring, vul: Vulnerability) -> Winner:
    verdict = judge(part.sheet, scoring, vul)
    figure = scoring.tie + verdict.margin
    if part.sheet.has_field(scoring):
        figure = part.sheet.standing(verdict.leader, scoring, vul).mean
    return Winner(
        results.subject.label(verdict.leader),
        "" if np.isnan(figure) else f"{figure:+z.1f}" if scoring is IMPS else f"{figure:.0%}",
        verdict.margin,
        verdict.finding is Finding.BEST,
    )


def _figures(
    sheet: Scoresheet, choice: Hashable, scoring: Scoring, vul: Vulnerability
) -> dict[str, float]:
    standing = sheet.standing(choice, scoring, vul)
    return dict(zip(("mean", "low", "high"), (standing.mean, *standing.interval), strict=True))


def _axis_label(results: Results, scoring: Scoring) -> str:
    practice = " in practice" if results.terms.in_practice else ""
    return results.heading(scoring).replace("\n", f"{practice} ")
