"""Links, in each place where the manual is read: a clone, the user's folder and a browser."""

import re

import nbformat
from bs4 import BeautifulSoup

from bridgelab.cli.tutorial import copy_tutorial
from bridgelab.manual import as_html
from tests.support import ROOT

PAGES = sorted(ROOT.glob("docs/**/*.md"))
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))


def prose(path):
    if path.suffix == ".ipynb":
        cells = nbformat.read(path, as_version=4).cells
        return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return re.sub(r"```.*?```", "", path.read_text("utf-8"), flags=re.DOTALL)


def links(path):
    return re.findall(r"\]\((.*?)\)", prose(path))


def leads_somewhere(path, link):
    name, _, anchor = link.partition("#")
    target = path.parent / (name or path.name)
    if not (target.is_file() and anchor):
        return target.is_file()
    headings = re.findall(r"^#+ (.*)", prose(target).lower(), re.MULTILINE)
    return anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def broken_links(paths):
    found = [(path, link) for path in paths for link in links(path)]
    assert found
    return [(path.name, link) for path, link in found if not leads_somewhere(path, link)]


def test_links_in_a_clone():
    assert broken_links([ROOT / "README.md", *PAGES, *NOTEBOOKS]) == []


def test_links_in_the_users_folder(tmp_path):
    copy_tutorial(tmp_path)
    assert broken_links([*tmp_path.rglob("*.md"), *tmp_path.glob("*.ipynb")]) == []


def test_links_in_the_page_for_a_browser():
    page = BeautifulSoup(as_html(), "html.parser")
    sections = [section["id"] for section in page.select("section")]
    assert (sections[0], len(set(sections))) == ("README", len(PAGES))
    anchors = {f"#{part['id']}" for part in page.select("[id]")}
    assert {link["href"] for link in page.select("a")} <= anchors
    assert {image["src"][:15] for image in page.select("img")} == {"data:image/png;"}


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    assert set(PAGES) - {index.parent / link for link in links(index)} == {index}


def test_the_welcome_lists_every_notebook_and_each_leads_to_the_next():
    names = [path.name for path in NOTEBOOKS]
    assert set(names[1:]) <= set(links(NOTEBOOKS[0]))
    assert [links(path)[-1] for path in NOTEBOOKS] == [*names[1:], names[0]]
