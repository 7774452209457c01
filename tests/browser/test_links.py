"""Links end up in people's slides. And no page may call out or log an error, which `Dashboard` checks as it closes."""

from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from ui.navigation import MAIN, PAGES
from ui.settings import SETTINGS

from benchmarks import harness
from tests import views
from tests.browser.dashboard import Dashboard

RELEASED = (Path(__file__).parent.parent / "released_links.txt").read_text(encoding="utf-8").split()


@pytest.fixture(scope="module")
def cold_server(tmp_path_factory):
    empty = str(tmp_path_factory.mktemp("no-data"))
    with harness.serve(env={"PAC_BAYES_DATA": empty, "XDG_CACHE_HOME": empty}) as server:
        yield server


def picture(visitor):
    """What is drawn, to the six digits that are promised."""
    rounded = "JSON.stringify(JSON.parse(chart.shown), (_, v) => (typeof v == 'number' ? v.toFixed(5) : v))"
    return visitor.page.locator(".pb-chart").evaluate_all(f"charts => charts.map(chart => {rounded})")


@pytest.mark.parametrize(("page", "view"), views.VIEWS, ids=str)
def test_every_view_works_offline_and_its_link_restores_it(page, view, dashboard, browser, cold_server):
    has_chart = (page, view) not in views.WITHOUT_CHARTS
    query = urlencode(view | {"runs": 2, "seed": 5, "noise": 0.2, "delta": 0.1, "samples": 20})
    dashboard.open(f"{'' if page == MAIN else page}?{query}", has_chart)
    if (formulas := dashboard.page.get_by_text("Formulas")).count():
        formulas.first.click()
        dashboard.page.wait_for_selector("details[open] [data-testid=stMarkdown]")
        dashboard.settle()
    with Dashboard(browser, cold_server.url) as other:
        other.open(dashboard.page.url.removeprefix(f"{dashboard.url}/"), has_chart)
        assert picture(other) == picture(dashboard)
        assert other.page.locator("h1").inner_text()


@pytest.mark.parametrize("link", RELEASED)
def test_a_released_link_still_means_what_it_did(link):
    page, query = urlsplit(link).path.strip("/") or MAIN, dict(parse_qsl(urlsplit(link).query))
    app = views.run(page, query)
    assert not app.warning
    assert not app.error
    used = app.session_state["visitor"].on_page
    assert {name: SETTINGS[name].format(used[name]) for name in query} == query


def test_the_released_links_cover_every_page_and_setting():
    assert {urlsplit(link).path.strip("/") or MAIN for link in RELEASED} == set(PAGES)
    assert {name for link in RELEASED for name, _ in parse_qsl(urlsplit(link).query)} == set(SETTINGS)
