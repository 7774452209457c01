import pytest

from benchmarks import harness
from tests.browser.dashboard import Dashboard


@pytest.fixture(scope="session")
def browser():
    with harness.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server():
    with harness.serve() as server:
        yield server


@pytest.fixture
def dashboard(browser, server):
    with Dashboard(browser, server.url) as dashboard:
        yield dashboard
