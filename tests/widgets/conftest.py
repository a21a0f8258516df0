"""A browser is slow to start, so the tests of this folder share one.

It must not outlive them, since Playwright's event loop would be in the way of nbclient's.
"""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.widgets.browser import CHROMIUM, PATIENCE_MS, Lab, jupyterlab, new_page


@pytest.fixture(scope="package")
def chromium():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="package")
def lab(tmp_path_factory, chromium, _compiled):
    folder = tmp_path_factory.mktemp("lab")
    with jupyterlab(folder) as address, new_page(chromium) as page:
        yield Lab(folder, address, page)
