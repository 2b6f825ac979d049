from contextlib import ExitStack, closing

import pytest

from tests.browser.helpers import Screen, chromium, chromium_path
from tests.service.helpers import serving


@pytest.fixture(scope="module")
def browser():
    if not chromium_path():
        pytest.skip("needs Chromium on PATH, or its path in CHROMIUM")
    with chromium() as launched:
        yield launched


@pytest.fixture
def service():
    with serving() as client:
        yield client


@pytest.fixture
def visit(browser):
    """Opens a page. The test fails if one ends with a console error or a sideways scroll."""
    with ExitStack() as screens:
        yield lambda *where, **options: screens.enter_context(
            closing(Screen(browser, *where, **options))
        )
