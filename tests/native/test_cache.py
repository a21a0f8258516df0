"""Compiled code in fresh processes, on a copy of the package that the tests may edit."""

import shutil

import pandas as pd
import pytest

from tests.support import ROOT, run_python

REFERENCE = ROOT / "data" / "dds_tables.csv"
DEAL = "import bridgelab as bl; print(bl.deal(3, bl.S.hcp > 15, seed=1).to_csv())"
SOLVE = f"""{DEAL}
import pandas as pd
texts = pd.read_csv({str(REFERENCE)!r}).deal[::30]
print(bl.solve(texts).filter(like="_by_").to_numpy().tolist())
"""


@pytest.fixture
def folder(tmp_path):
    caches = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "bridgelab", tmp_path / "bridgelab", ignore=caches)
    return tmp_path


def test_a_plain_processor_gives_the_same_answers_and_a_second_process_loads_them(folder):
    options = {"cwd": folder, "NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(folder / "cache")}
    first, second = run_python(SOLVE, **options), run_python(SOLVE, **options)
    assert "compiling its solver" in first.stderr
    assert "compiling" not in second.stderr
    assert first.stdout == second.stdout == run_python(SOLVE).stdout
    expected = pd.read_csv(REFERENCE, index_col="deal")[::30].to_numpy().tolist()
    assert first.stdout.splitlines()[-1] == str(expected)


def test_a_change_in_another_file_makes_the_cache_stale(folder):
    before = run_python(DEAL, cwd=folder)
    callee = folder / "bridgelab" / "dealing" / "random_draws.py"
    callee.write_text(callee.read_text().replace("DRAWS_PER_WORD = 7", "DRAWS_PER_WORD = 6"))
    after = run_python(DEAL, cwd=folder)
    assert "compiling its dealer" in after.stderr
    assert after.stdout != before.stdout


def test_it_runs_uncached_where_no_folder_is_writable(folder):
    blocked = folder / "a file"
    blocked.touch()
    finished = run_python(
        DEAL,
        NUMBA_CACHE_LOCATOR_CLASSES="UserProvidedCacheLocator",
        NUMBA_CACHE_DIR=str(blocked / "cache"),
    )
    assert "set NUMBA_CACHE_DIR" in finished.stderr
    assert finished.stdout == run_python(DEAL).stdout
