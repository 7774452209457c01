import numpy as np
import pytest

import pbcore
from benchmarks import harness
from pbcore import figures
from tests.browser.dashboard import Dashboard


def test_the_main_page_on_real_data(dashboard):
    sizes = dashboard.open("?classification_set=tic_tac_toe").values("maurer", "x")
    assert sizes[-1] == 766
    expected = pbcore.sweep(n=sizes, dataset="tic_tac_toe", runs=5, bounds=["maurer"])
    np.testing.assert_allclose(dashboard.values("maurer"), expected["mean"], atol=1e-6)
    assert dashboard.traces()["true_risk"]["name"] == "Held-out error"
    assert "Aha" in dashboard.text
    dashboard.open("?classification_set=adult", chart=False)
    assert "Not on this machine: Adult" in dashboard.text


def test_regression_marks_its_crossover(dashboard):
    sizes = dashboard.open("regression").values("maurer", "x")
    expected = figures.regression_curves(sizes=sizes).query("bound == 'tolstikhin_seldin'")
    np.testing.assert_allclose(dashboard.values("tolstikhin_seldin"), expected["mean"])
    crossover = dashboard.chart("chart.layout.shapes.find(shape => shape.label.text == 'crossover').x0")
    assert list(dashboard.values("tolstikhin_seldin") < dashboard.values("maurer")) == list(sizes > crossover)
    assert "No lasting crossover" in dashboard.open("regression?n_range=20,100").text


def test_a_figure_opens_where_its_settings_can_be_changed(dashboard):
    shown = dashboard.open("published?result=figure5").values("catoni_informed", index=1)
    dashboard.click("Change the settings of d = 50")
    assert dashboard.query["noise"] == "0.2"
    np.testing.assert_allclose(dashboard.values("catoni_informed"), shown, atol=1e-6)


def test_tables_with_and_without_their_files(dashboard, browser, uci):
    assert len(dashboard.open("published").values("Maurer")) == 1
    assert "Not on this machine: Haberman" in dashboard.text
    with harness.serve() as server, Dashboard(browser, server.url) as stocked:
        printed = [0.411, 0.159, 0.159, 0.216, 0.136, 0.165, 0.312, 0.055, 0.234]
        assert stocked.open("published").values("Maurer") == pytest.approx(printed, abs=0.03)
        stocked.open("regression?regression_view=on_the_map")
        for index, risk in enumerate([0.104, 0.184, 0.148]):
            assert stocked.chart("chart.data.at(-1).x[0]", index) == pytest.approx(risk, abs=0.005)
