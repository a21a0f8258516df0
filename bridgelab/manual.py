"""The manual that comes with the package, as one page for a browser."""

import base64
import re
from pathlib import Path

import mistune
from bs4 import BeautifulSoup

_PACKAGE = Path(__file__).parent
_HEAD = """<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>The bridgelab manual</title>
<style>
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
body { max-width: 52rem; margin: auto; padding: 0 1rem; }
section { min-height: 100vh; padding: 1rem 0 4rem; border-bottom: 1px solid #8886; }
table { border-collapse: collapse; margin: 1rem 0; }
th, td { padding: .3rem .6rem; border: 1px solid #8886; text-align: left; vertical-align: top; }
pre { padding: .7rem; background: #8882; overflow-x: auto; }
img { max-width: 100%; }
</style>"""


def shipped(name: str) -> Path:
    """Find a file or folder that is inside the package in a wheel, and beside it in a checkout."""
    packaged = _PACKAGE / name
    return packaged if packaged.exists() else _PACKAGE.parent / name


def manual_files() -> list[Path]:
    """The pages and their pictures, the index first, without any backups that Jupyter has made."""
    files = [path for path in shipped("docs").rglob("*.*") if path.suffix in (".md", ".png")]
    files = [path for path in files if path.parent.name != ".ipynb_checkpoints"]
    return sorted(files, key=lambda path: (path.stem != "README", path))


def as_html() -> str:
    """Join the pages. A page's anchor is its name, such as `#workbench`."""
    return _HEAD + "".join(_section(path) for path in manual_files() if path.suffix == ".md")


def _section(page: Path) -> str:
    markdown = mistune.create_markdown(plugins=["table"])
    body = BeautifulSoup(str(markdown(page.read_text("utf-8"))), "html.parser")
    for heading in body.select("h1, h2, h3, h4"):
        words = re.sub(r"[^\w -]", "", heading.get_text().lower())
        heading["id"] = f"{page.stem}/{words.replace(' ', '-')}"
    for image in body.select("img"):
        picture = (page.parent / str(image["src"])).read_bytes()
        image["src"] = f"data:image/png;base64,{base64.b64encode(picture).decode()}"
    for link in body.select("a"):
        target, _, anchor = str(link["href"]).partition("#")
        if target.endswith(".ipynb"):  # only Jupyter can open it
            link.unwrap()
        else:
            link["href"] = f"#{Path(target or page).stem}/{anchor}".rstrip("/")
    return f'<section id="{page.stem}"><a href="#README">Contents</a>{body}</section>'
