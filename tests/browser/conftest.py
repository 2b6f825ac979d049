from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import Error

from tests.browser.helpers import Screen, chromium, chromium_path
from tests.service.helpers import serving


@pytest.fixture(scope="session")
def browser():
    with ExitStack() as stack:
        try:
            launched = stack.enter_context(chromium())
        except Error:
            if chromium_path():
                raise
            pytest.skip("needs Chromium: run `make browsers`, or give its path in CHROMIUM")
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
