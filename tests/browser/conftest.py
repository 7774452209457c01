import pytest

from benchmarks import harness
from tests.browser.dashboard import Dashboard


@pytest.fixture(scope="session")
def browser():
    with harness.chromium() as browser:
        yield browser


@pytest.fixture
def dashboard(browser, server):
    with Dashboard(browser, server.url) as dashboard:
        yield dashboard
