"""The card table in JupyterLab, and hand records on paper."""

import re

import pandas as pd
import pytest
from playwright.sync_api import expect

import bridgelab as bl
from bridgelab.manual import shipped
from tests.support import BOARD
from tests.widgets.browser import CHROMIUM, check_both_themes, new_page, press, spilling
from tests.widgets.games import FREAK, NAME, played

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")

CELLS = [
    "import bridgelab as bl, ipywidgets\nipywidgets.VBox([bl.DealViewer('boards.parquet')])",
    "bl.DealViewer()",
]
BOXES = ".ct-card, .ct-hand, .ct-corner, .ct-solved, .bl-button, section, .bl-widget"
PAPER = {"A4": 210, "Letter": 215.9}


def awkward():
    """Long suits, long names, a long auction and long words."""
    name = "Wolfeschlegelsteinhausenbergerdorff" * 2
    calls = " ".join(f"{level}{strain} X XX" for level in "1234" for strain in ("C", "NT"))
    text = dict.fromkeys(["player_N", "player_E", "player_S", "player_W", "remarks"], name)
    return bl.frame(FREAK, vul="both").assign(auction=calls, alerts=f"2: {name}", **text)


@pytest.fixture(scope="module")
def page(lab):
    boards = [played().assign(board=1), played().assign(board=2), awkward().assign(board=3)]
    bl.write(pd.concat(boards), lab.folder / "boards.parquet")
    return lab.run(CELLS, height=1800)


@pytest.fixture
def viewer(page):
    return page.locator(".bl-card-table").first


def turn_to(viewer, board):
    viewer.get_by_label("Board", exact=True).select_option(str(board))
    expect(viewer.locator(".ct-facts")).to_contain_text(f"Board {board}")


def card(viewer, name):
    return viewer.locator(".ct-hand").get_by_role("button", name=re.compile(f"^{name}(,|$)"))


def expect_played(viewer, count):
    expect(viewer.locator(".ct-gone")).to_have_count(count)


def test_stepping_and_branching(page, viewer):
    expect(card(viewer, "♦K")).to_have_accessible_name("♦K, -2, best, next in the line")
    press(viewer, "On a trick")
    expect(viewer.locator(".ct-played")).to_have_text(["K♦", "2♦", "9♦", "7♦"])
    expect(viewer.get_by_role("status")).to_contain_text("West's ♣K cost")
    box = card(viewer, "♦3").bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + 9, box["y"] + 9)
        page.wait_for_timeout(200)
    expect(viewer.get_by_role("region", name="Your line")).to_contain_text("♦3")
    expect(viewer.get_by_role("status")).to_contain_text("North to play. With best play")
    expect_played(viewer, 5)
    press(viewer, "Back to the record")
    expect_played(viewer, 4)
    press(viewer, "Next mistake")
    expect(viewer.get_by_role("status")).to_contain_text("Dummy's ♣4 cost")
    press(viewer, "♥ by E: 10 tricks")
    expect(viewer.locator(".ct-contract")).to_contain_text("4♥ by E")


def test_the_keys_work_and_none_reaches_jupyterlab(page, viewer):
    turn_to(viewer, 2)
    viewer.locator(".ct-facts").click()
    for key, count in [("ArrowDown", 4), ("ArrowRight", 5), ("End", 12), ("Home", 0)]:
        page.keyboard.press(key)
        expect_played(viewer, count)
    card(viewer, "♦K").focus()
    page.keyboard.press("Enter")
    expect(card(viewer, "♦5")).to_be_focused()
    for field in (viewer, viewer.get_by_label("Board", exact=True)):
        field.focus()
        page.keyboard.type("addx1y")
    viewer.get_by_label("Contract").press_sequentially("3n w\n")
    expect(viewer.locator(".ct-contract")).to_contain_text("3NT by W")
    viewer.get_by_label("Contract").press_sequentially("4Z\n")
    expect(viewer.get_by_role("alert")).to_contain_text("'4Z' is not a contract")
    expect(page.locator(".jp-CodeCell")).to_have_count(len(CELLS))
    expect(page.locator(".jp-MarkdownCell")).to_have_count(0)
    press(viewer, "Back to the record")


def test_names_stay_text(viewer):
    expect(viewer.get_by_role("region", name="East")).to_contain_text(NAME)
    expect(viewer.get_by_role("region", name="The auction")).to_contain_text(NAME)
    assert viewer.locator("img, mjx-container").count() == 0


def test_hiding_hands_and_playing_against_the_engine(viewer):
    turn_to(viewer, 2)
    east = viewer.get_by_role("region", name="East")
    press(viewer, "Hide East")
    expect(east.locator(".ct-card")).to_have_count(0)
    viewer.get_by_label("You play").select_option(label="Declarer (South)")
    expect(viewer.get_by_role("status")).to_have_text("North to play.")
    card(viewer, "♦2").click()
    expect(viewer.get_by_role("status")).to_have_text("South to play.")
    expect(viewer.locator(".ct-back")).to_have_count(24)
    expect(viewer.get_by_label("Answers")).not_to_be_checked()
    viewer.get_by_label("You play").select_option(index=0)
    expect(east.locator(".ct-card")).to_have_count(13)


def test_opening_a_file(page):
    viewer = page.locator(".bl-card-table").last
    viewer.get_by_label("Open a file").set_input_files(shipped("data/club-evening.pbn"))
    press(viewer, "4 v 10")
    expect(viewer.locator(".ct-contract")).to_contain_text("3♣X by S")


def test_nothing_overflows_and_both_themes_are_followed(page, viewer):
    for board in (2, 3):
        turn_to(viewer, board)
        expect(viewer.locator(".ct-best").first).to_be_visible()
        for width in (600, 880, 1080):
            for each in page.locator(".bl-card-table").all():
                each.evaluate("(root, width) => root.style.width = `${width}px`", width)
                assert spilling(each, BOXES) == [], (board, width)
    check_both_themes(page, viewer.locator(".ct-status"))


@pytest.mark.usefixtures("_compiled")
def test_hand_records_fit_their_boxes_and_their_paper(chromium, tmp_path):
    sheets = {
        "solved": bl.par(bl.frame([BOARD] * 18)),
        "freak": bl.par(bl.frame([FREAK] * 3)),
        "plain": bl.deal(18, seed=1),
        "lesson": pd.concat([bl.par(played()), bl.par(awkward())]),
    }
    with new_page(chromium) as page:
        for name, table in sheets.items():
            bl.write(table, tmp_path / f"{name}.html")
            page.goto((tmp_path / f"{name}.html").as_uri())
            printed = [("print", round((mm - 20) * 96 / 25.4)) for mm in PAPER.values()]
            for media, width in [*(("screen", w) for w in (600, 1200, 1440, 1920)), *printed]:
                page.emulate_media(media=media)
                page.set_viewport_size({"width": width, "height": 800})
                assert spilling(page.locator("body"), "section") == [], (name, media, width)
            for paper in PAPER:
                assert page.pdf(format=paper).count(b"/Type /Page\n") == 1, (name, paper)
