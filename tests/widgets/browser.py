"""A real JupyterLab on loopback, in the system's Chromium."""

import contextlib
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

CHROMIUM = shutil.which("chromium")
PATIENCE_MS = 60_000
_NOTIFICATIONS = "@jupyterlab/apputils-extension/notification.jupyterlab-settings"
_KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"


@contextlib.contextmanager
def jupyterlab(folder):
    """Yields a function from a notebook's name to its address."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    token = secrets.token_hex()
    options = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.port": port,
        "ServerApp.root_dir": folder,
        "ServerApp.allow_root": True,
        "IdentityProvider.token": token,
        "LabApp.expose_app_in_browser": True,
        "LabApp.news_url": None,
        "LabApp.extension_manager": "readonly",
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    command = [sys.executable, "-m", "jupyterlab", "--no-browser"]
    command += [f"--{name}={value}" for name, value in options.items()]
    places = ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    environment = os.environ | {name: str(folder / ".settings" / name) for name in places}
    settings = Path(environment["JUPYTER_CONFIG_DIR"], "lab/user-settings", _NOTIFICATIONS)
    settings.parent.mkdir(parents=True)
    settings.write_text('{"fetchNews": "false"}')  # or a question about news covers the page
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as server:
        try:
            _wait_for(port, server)
            yield lambda name: f"http://127.0.0.1:{port}/lab/tree/{name}?token={token}&reset"
        finally:
            server.terminate()


def _wait_for(port, server):
    while server.poll() is None:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    raise RuntimeError("JupyterLab did not start")


class Lab:
    """One JupyterLab and one Chromium, in which each notebook gets a page and a kernel."""

    def __init__(self, folder, address, browser):
        self.folder, self._address, self._browser = folder, address, browser

    @contextlib.contextmanager
    def notebook(self, cells, height=1800):
        """Yields the page, 1280 pixels wide, once all the cells have been sent."""
        name = f"{secrets.token_hex(4)}.ipynb"
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = new_notebook(cells=[*map(new_code_cell, cells)], metadata={"kernelspec": kernel})
        nbformat.write(notebook, self.folder / name)
        with new_page(self._browser, height) as page:
            page.goto(self._address(name))
            page.wait_for_function(f"{_KERNEL}?.status === 'idle'")
            command(page, "notebook:run-all-cells")
            yield page
            page.evaluate(f"{_KERNEL}?.shutdown()")


@contextlib.contextmanager
def new_page(browser, height=800):
    """Yields a page, and fails at the end if a widget's script has thrown an error."""
    errors = []
    with browser.new_page(viewport={"width": 1280, "height": height}) as page:
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(error.stack or ""))
        yield page
    assert not [stack for stack in errors if "blob:" in stack or "data:" in stack]


def command(page, name, **arguments):
    script = "([name, args]) => { window.jupyterapp.commands.execute(name, args) }"
    page.evaluate(script, [name, arguments])


def restart_kernel(page):
    page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    page.wait_for_function(f"{_KERNEL}?.status === 'idle'")


def use_theme(page, name):
    """Switch to "Light" or "Dark"."""
    command(page, "apputils:change-theme", theme=f"JupyterLab {name}")
    page.wait_for_selector(f"body[data-jp-theme-name='JupyterLab {name}']", state="attached")
    page.wait_for_selector("#jupyterlab-splash", state="detached")


def press(part, name):
    part.get_by_role("button", name=name, exact=True).click()


def spilling(part, boxes):
    """List the text that sticks out of the nearest of some boxes, which a CSS selector names."""
    return part.evaluate(_SPILLING, boxes)


_SPILLING = """(root, boxes) => {
    const found = [], range = new Range();
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode, box = text.parentElement.closest(boxes);
        if (!box || getComputedStyle(text.parentElement).textOverflow === "ellipsis") continue;
        range.selectNode(text);
        const inner = range.getBoundingClientRect(), outer = box.getBoundingClientRect();
        const beyond = Math.max(outer.left - inner.left, inner.right - outer.right,
            outer.top - inner.top - 2, inner.bottom - outer.bottom - 2);
        if (inner.width && beyond > 1) found.push(`${text.data} in ${box.className}`);
    }
    return found;
}"""
