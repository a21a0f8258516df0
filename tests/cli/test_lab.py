import json
import os
import socket
import subprocess
import sys
import time
import urllib.request

import pytest

from bridgelab.cli.main import main
from tests.support import ROOT

TUTORIAL = sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))


@pytest.mark.parametrize("arguments", [[], ["dance"], ["lab", "--folder", __file__]])
def test_bad_input_is_one_line_and_status_2(arguments, capsys):
    assert main(arguments) == 2
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n")) == ("", 1)


def test_jupyterlab_serves_the_tutorial(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    scratch = {
        f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in ("CONFIG", "DATA", "RUNTIME")
    }
    server = subprocess.Popen(
        [
            *(sys.executable, "-m", "bridgelab", "lab", "--folder", tmp_path / "mine", "--"),
            *("--no-browser", "--ip=127.0.0.1", f"--port={port}", "--IdentityProvider.token=t"),
        ],
        env={**os.environ, **scratch},
        stderr=subprocess.DEVNULL,
    )
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        for _ in range(300):
            assert server.poll() is None
            try:
                listing = json.load(direct.open(f"http://127.0.0.1:{port}/api/contents?token=t"))
                break
            except OSError:
                time.sleep(0.2)
        names = sorted(item["name"] for item in listing["content"] if item["writable"])
        assert names == [*TUTORIAL, "club-evening.pbn", "docs", "scripts"]
        assert direct.open(f"http://127.0.0.1:{port}/?token=t").url.count(TUTORIAL[0]) == 1
        settings = "lab/api/settings/@jupyterlab/docmanager-extension:plugin"
        schema = json.load(direct.open(f"http://127.0.0.1:{port}/{settings}?token=t"))["schema"]
        assert schema["properties"]["defaultViewers"]["default"]["markdown"] == "Markdown Preview"
    finally:
        server.terminate()
        server.wait(30)
