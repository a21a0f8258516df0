import re

import pytest
from playwright.sync_api import expect

import bridgelab as bl
from bridgelab import S
from tests.widgets.browser import CHROMIUM, press

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")

CELLS = [
    "import bridgelab as bl\nbench = bl.Workbench()\nbench",
    "bl.Workbench()",
]
BADLY_DRAWN = """root => [...root.querySelectorAll("label, button, input, select")]
    .filter(e => e.offsetParent)
    .filter(e => e.matches("input, select") ? !e.labels[0]?.innerText
        : e.scrollWidth > e.clientWidth)
    .map(e => e.outerHTML)"""


@pytest.fixture(scope="module")
def folder(lab):
    return lab.folder


@pytest.fixture(scope="module")
def page(lab):
    with lab.notebook(CELLS, height=3200) as page:
        expect(page.locator(".bl-sample")).to_contain_text(["A sample"] * 2)
        yield page


def field(part, label):
    return part.get_by_label(label, exact=True).first


def open_tab(bench, name):
    bench.get_by_role("tab", name=name).click()


def test_the_first_notebooks_question_from_clicks_to_a_file(page, folder):
    bench, other = page.locator(".bl-workbench").all()
    field(bench.locator(".bl-N"), "Cards").fill("K42.QT2.K98.J653")
    field(bench.locator(".bl-S"), "Points").fill("16-18")
    field(bench.locator(".bl-S"), "Shape").select_option("balanced")
    expect(bench.locator(".bl-english")).to_contain_text("South is balanced and has 16 to 18")
    expect(bench.locator(".bl-odds")).to_contain_text("1 in 22.7")
    field(bench.locator(".bl-question"), "Deals").fill("100")
    field(bench, "Seed").fill("1")
    press(bench, "Run")
    expect(bench.locator(".bl-status")).to_have_text(re.compile("Finished 100 deals"))

    opening = S.hcp.between(16, 18) & S.balanced
    expected = bl.solve(bl.deal(100, opening, N="K42.QT2.K98.J653", seed=1), "NT by S")
    expect(bench.locator(".bl-report")).to_contain_text(
        f"makes {(expected.NT_by_S >= 9).mean():.1%}"
    )
    assert bench.locator("img").evaluate("image => image.naturalWidth") > 0
    open_tab(bench, "Export")
    press(bench, "Export")
    expect(bench.locator(".bl-outcome").first).to_contain_text("Saved")
    assert bl.read(folder / "deals.pbn")[expected.columns].equals(expected)
    (folder / "deals.pbn").write_text("precious")
    bench.get_by_role("button", name="Export").dblclick()
    expect(bench.locator(".bl-outcome").first).to_contain_text("is already there")
    assert (folder / "deals.pbn").read_text() == "precious"
    press(bench, "Replace")
    expect(bench.locator(".bl-outcome").first).to_contain_text("Saved 100 deals")
    open_tab(bench, "Python")
    expect(bench.locator(".bl-python")).to_contain_text("S.hcp.between(16, 18) & S.balanced")
    open_tab(bench, "Dealer script")
    expect(bench.locator(".bl-dealer")).to_contain_text("predeal north SK42, HQT2, DK98, CJ653")
    expect(other.locator(".bl-english")).to_contain_text("Any deal")
    assert page.locator(".jupyter-widgets-error-widget").count() == 0


def test_stopping_a_long_run_and_adding_to_it(page):
    bench = page.locator(".bl-workbench").last
    status, count = bench.locator(".bl-status"), field(bench.locator(".bl-question"), "Deals")
    count.fill("500000")
    press(bench, "Run")
    expect(bench.locator(".bl-report")).to_contain_text("95% interval")
    press(bench, "Stop")
    expect(status).to_contain_text("Stopped at")
    done = int(re.sub(r"\D", "", status.inner_text()))
    count.fill("5")
    press(bench, "More deals")
    expect(status).to_contain_text(f"Finished {done + 5:,} deals")
    open_tab(bench, "Python")
    expect(bench.locator(".bl-python")).to_contain_text(f"bl.deal({done + 5}, ")
    open_tab(bench, "Deals")
    expect(bench.locator(".bl-card-table")).to_contain_text(f"of {done + 5:,}")
    field(bench.locator(".bl-N"), "Points").fill("5+")
    expect(bench.locator(".bl-outdated")).to_contain_text("The set-up has changed")
    expect(bench.get_by_role("button", name="More deals")).to_be_disabled()


def test_a_conflict_picked_cards_and_a_saved_set_up(page):
    bench = page.locator(".bl-workbench").last
    east, west = bench.locator(".bl-E"), bench.locator(".bl-W")
    press(east, "More")
    press(east, "Or…")
    field(east, "Bid").select_option("Shows a two-suiter")
    expect(east).to_contain_text("choose its suit")
    for seat in (east, west):
        press(seat, "Pick cards")
    west.get_by_title("♠A").click()
    expect(east.get_by_title("♠A")).to_be_disabled()
    expect(field(west, "Cards")).to_have_value("A...")
    assert bench.evaluate(BADLY_DRAWN) == []

    field(east, "Bid").select_option(index=0)
    field(west, "Points").fill("0-3")
    expect(west).to_contain_text("No deal fits: West has at most 3 points, but West is given A...")
    expect(east.get_by_role("alert")).to_have_count(0)
    press(bench, "Run")
    expect(bench.locator(".bl-problem")).to_contain_text("No deal fits")

    open_tab(bench, "Set-up")
    press(bench, "Save")
    expect(bench.locator(".bl-outcome").last).to_contain_text("Saved")
    field(west, "Points").fill("")
    expect(west.get_by_role("alert")).to_have_count(0)
    press(bench, "Load")
    press(bench, "Load anyway")
    expect(field(west, "Points")).to_have_value("0-3")
