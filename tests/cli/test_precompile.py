import re

from bridgelab.cli.precompile import compiling_in_background
from tests.support import ROOT, run_python

KERNELS_LEFT = """
import bridgelab as bl, sys
from bridgelab.cli.precompile import DEALER_JOB, SOLVER_JOB
exec(DEALER_JOB + SOLVER_JOB)
print(*(name for module, name in {} if not getattr(sys.modules[module], name).signatures))
"""


def test_the_jobs_reach_every_kernel_of_the_dealer_and_the_solver():
    kernels = [
        (".".join(path.relative_to(ROOT).with_suffix("").parts), name)
        for path in ROOT.glob("bridgelab/**/*.py")
        for name in re.findall(
            r'@kernel\("its (?:dealer|counter|solver)"\)\ndef (\w+)', path.read_text("utf-8")
        )
    ]
    assert len(kernels) >= 5
    assert run_python(KERNELS_LEFT.format(kernels)).stdout.split() == []


def test_the_work_is_done_elsewhere_and_stops_with_the_block():
    with compiling_in_background() as (dealer, solver):
        solver.terminate()
        assert dealer.wait(300) == 0
    with compiling_in_background() as processes:
        pass
    assert all(process.returncode not in (None, 0) for process in processes)
