"""A real JupyterLab on loopback, in the system's Chromium."""

import contextlib
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

CHROMIUM = shutil.which("chromium")
PATIENCE_MS = 60_000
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


@contextlib.contextmanager
def running_notebook(folder, cells, height=1800):
    """Yields the page, 1280 pixels wide, once all the cells have been sent."""
    from playwright.sync_api import expect, sync_playwright

    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = new_notebook(cells=[*map(new_code_cell, cells)], metadata={"kernelspec": kernel})
    nbformat.write(notebook, folder / "test.ipynb")
    expect.set_options(timeout=PATIENCE_MS)
    with jupyterlab(folder) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 1280, "height": height})
        page.set_default_timeout(PATIENCE_MS)
        page.goto(address("test.ipynb"))
        page.wait_for_function(f"{_KERNEL}?.status === 'idle'")
        command(page, "notebook:run-all-cells")
        yield page
        browser.close()


def command(page, name, **arguments):
    script = "([name, args]) => { window.jupyterapp.commands.execute(name, args) }"
    page.evaluate(script, [name, arguments])
