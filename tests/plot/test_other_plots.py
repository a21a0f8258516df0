import io

import pandas as pd
import pytest
from matplotlib.figure import Figure

import bridgelab as bl
from tests.support import ENDING


def drawn(plot, *arguments, **options):
    ax = Figure().subplots()
    assert plot(*arguments, ax=ax, **options) is ax
    ax.figure.savefig(io.BytesIO())
    return ax


def test_several_distributions():
    ax = drawn(bl.plot.distribution, {"_a": [8, 9, 9, 9], "b": [10, 10]}, target=9)
    assert [bar.get_height() for bar in ax.patches] == [0.25, 0.75, 0, 0, 0, 1]
    legend = [text.get_text() for text in ax.get_legend().get_texts()]
    assert "_a: mean 8.75" in legend[0]
    assert legend[1].endswith("9 or more 100.0%")


def test_a_rate_against_points():
    index = [0, 0, 1, 1, 2]
    made = pd.Series([True, False, True, True, None], index, "boolean", "game")
    ax = drawn(bl.plot.against, made, pd.Series([24, 24, 26, 26, 26], index, name="points"))
    line, _, (intervals,) = ax.containers[0]
    assert line.get_xydata().tolist() == [[24, 0.5], [26, 1]]
    assert intervals.get_segments()[1][:, 1] == pytest.approx([0.025**0.5, 1])
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("points", "Rate, with 95% interval")


def test_a_mean_against_text_and_against_ranges():
    ax = drawn(bl.plot.against, [9, 7, 10, 8], ["b", "a", "b", "a"])
    assert ax.containers[0][0].get_ydata().tolist() == [7.5, 9.5]
    ax = drawn(bl.plot.against, [9, 7, 10, 8], pd.cut(pd.Series([25, 5, 26, 6]), [0, 9, 40]))
    assert ax.containers[0][0].get_ydata().tolist() == [7.5, 9.5]
    with pytest.raises(ValueError, match="100 different values"):
        bl.plot.against(range(100), range(100))


def test_the_heat_map_of_one_deal_or_of_many():
    for results in (bl.trick_table(ENDING), bl.solve([ENDING] * 2)):
        ax = drawn(bl.plot.heatmap, results)
        assert [label.get_text() for label in ax.get_yticklabels()][2:] == ["East", "West"]
        assert "".join(text.get_text() for text in ax.texts) == "22222" * 2 + "00210" + "11221"
    with pytest.raises(ValueError, match="needs results"):
        bl.plot.heatmap(bl.frame(ENDING))
