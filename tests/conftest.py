import matplotlib
import pytest

import bridgelab as bl

matplotlib.use("Agg")


@pytest.fixture(scope="session")
def _compiled():
    """For tests that interrupt the kernels, and not the compiler."""
    bl.solve(bl.deal(1, seed=1), "NT by S")
