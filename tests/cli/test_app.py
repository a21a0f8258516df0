"""`bridgelab app`, started on loopback as a user starts it."""

import os
import re
import socket
import subprocess
import sys
import urllib.error
import urllib.parse
import urllib.request
from pathlib import Path

import pytest

import bridgelab as bl
from bridgelab.cli.main import main
from tests.widgets.browser import CHROMIUM, PATIENCE_MS, press

STAND_IN_BROWSER = "import sys, urllib.request as u; print(u.urlopen(sys.argv[1]).read().decode())"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Gives the process, and the address that it printed."""
    folder = tmp_path_factory.mktemp("app")
    bl.write(bl.deal(2, N="AKQJ8765432.A.A.", seed=1), folder / "it's mine.pbn")
    (folder / "private.png").touch()
    (folder / "voila.json").write_text('{"Voila": {"token": "", "base_url": "/other/"}}')
    (folder / "browser.py").write_text(STAND_IN_BROWSER)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with subprocess.Popen(
        [sys.executable, "-m", "bridgelab", "app", "it's mine.pbn", f"--port={port}"],
        cwd=folder,
        env=os.environ | {"BROWSER": f"{sys.executable} browser.py %s"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            line = next(line for line in process.stderr if "bridgelab is at" in line)
            yield process, line.split()[-1]
        finally:
            process.terminate()


def test_the_browser_is_sent_to_the_address_with_its_token(server):
    process, address = server
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=\w{48}", address)
    assert f'url={address}"' in process.stdout.readline()


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="only Linux lists sockets there")
def test_it_listens_on_loopback_only(server):
    port = urllib.parse.urlsplit(server[1]).port
    tables = "".join(path.read_text() for path in Path("/proc/net").glob("tcp*"))
    assert re.findall(rf"(\w+):{port:04X} 0+:0000 0A", tables) == ["0100007F"]


def test_nothing_is_served_without_the_token(server):
    root = server[1].partition("?")[0]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for query in ("", "?token=wrong"):
        assert urllib.parse.urlsplit(direct.open(root + query).url).path == "/login"
    with pytest.raises(urllib.error.HTTPError, match=r"40[34]"):
        direct.open(f"{root}voila/files/private.png")


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium")
def test_the_page_has_both_widgets_at_work_and_no_notebook(server):
    from playwright.sync_api import expect, sync_playwright

    address = server[1]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.route(lambda url: "//127.0.0.1:" not in url, lambda route: route.abort())
        page.goto(address, timeout=PATIENCE_MS)
        widgets = page.locator(".jp-OutputArea").filter(has=page.get_by_role("button"))
        expect(widgets).to_have_count(2, timeout=PATIENCE_MS)
        expect(widgets.last).to_contain_text(re.compile(r"A\W*K\W*Q\W*J\W*8"), timeout=PATIENCE_MS)
        assert "bl.Workbench" not in page.inner_text("body")
        for name in ("How often?", "Example", "Work out the chances"):
            press(page, name)
        expect(page.locator(".wb-plot")).to_contain_text("33.91%", timeout=PATIENCE_MS)
        page.reload(timeout=PATIENCE_MS)  # which starts a new kernel
        expect(page.get_by_label("North's cards", exact=True)).to_have_value(
            "K42.QT2.K98.J653", timeout=PATIENCE_MS
        )


@pytest.mark.parametrize("arguments", [["missing.pbn"], ["--port", "99999"]])
def test_bad_input_is_one_line_before_anything_starts(arguments, capsys):
    assert main(["app", *arguments]) == 2
    assert capsys.readouterr().err.count("\n") == 1
