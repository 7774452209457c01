import pytest

from benchmarks import harness
from tests.browser.dashboard import Dashboard


@pytest.fixture(scope="session")
def browser():
    with harness.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """It has no UCI files, like a fresh clone."""
    empty = str(tmp_path_factory.mktemp("no-data"))
    with harness.serve(env={"PAC_BAYES_DATA": empty, "XDG_CACHE_HOME": empty}) as server:
        yield server


@pytest.fixture
def dashboard(browser, server):
    with Dashboard(browser, server.url) as dashboard:
        yield dashboard
