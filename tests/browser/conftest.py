import pytest

from benchmarks import harness
from tests.browser.dashboard import PROJECTOR, Dashboard


@pytest.fixture(scope="session")
def browser():
    with harness.chromium("chromium-headless-shell") as browser:  # the same engine, with no window to draw
        yield browser


@pytest.fixture(scope="session")
def context(browser):
    return browser.new_context(viewport=PROJECTOR)


@pytest.fixture
def dashboard(browser, context, server):
    with Dashboard(browser, server.url, context) as dashboard:
        yield dashboard
