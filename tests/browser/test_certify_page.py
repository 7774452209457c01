import numpy as np
import pandas as pd
import pytest

import pbcore
from pbcore import figures
from pbcore.data.synthetic import Synthetic
from tests.browser.dashboard import Dashboard

NAME, LABEL = r"=1+1 <b>$x$ \alpha :red[a]", "=<i>$y$</i>"
_X, _Y = Synthetic(2, 0.1, "flip", "pi", 0).rows(0, 300)
FILE = pd.DataFrame(_X, columns=["=cmd", "b"]).assign(**{NAME: np.where(_Y, LABEL, "0")}).to_csv(index=False).encode()


def bring(dashboard, data, then):
    dashboard.page.locator("input[type=file]").set_input_files(
        {"name": "t.csv", "mimeType": "text/csv", "buffer": data}
    )
    dashboard.page.get_by_text(then).first.wait_for()
    dashboard.settle()


def plotted(dashboard):
    return dashboard.chart("chart.data.find(trace => trace.name == 'Tightest certificate').x[0]")


def test_an_upload_is_certified_and_follows_its_owner_alone(dashboard, browser, server):
    table = pbcore.read_table(FILE)
    bring(dashboard.open("certify"), FILE, "300 rows used")
    assert plotted(dashboard) == pytest.approx(figures.tightest(dataset=table)["value"].min())
    assert NAME in dashboard.text
    assert LABEL in dashboard.text

    bring(dashboard, b"%PDF-1.4", "the file is a PDF")
    assert "300 rows used" in dashboard.text

    dashboard.click("Against n")
    dashboard.click("Explore with all controls")
    sizes = dashboard.values("maurer", "x")
    expected = pbcore.sweep(n=sizes, dataset=table, runs=5, bounds=["maurer"], constants="repaired")
    np.testing.assert_allclose(dashboard.values("maurer"), expected["mean"], atol=1e-6)
    with Dashboard(browser, server.url) as stranger:
        assert "A link never carries a file" in stranger.open(dashboard.page.url.removeprefix(f"{server.url}/")).text
        assert stranger.traces()["true_risk"]["name"] == "True risk"


def test_one_of_several_classes_is_chosen_on_the_page(dashboard):
    file = pd.DataFrame(_X, columns=["a", "b"]).assign(kind=np.where(_Y, "up", ["left", "right"] * 150))
    data = file.to_csv(index=False).encode()
    bring(dashboard.open("certify"), data, "has 3 classes")
    dashboard.page.get_by_role("combobox", name="One class against the rest").click()
    with dashboard.redrawn():
        dashboard.page.get_by_role("option", name="left").click()
    expected = figures.tightest(dataset=pbcore.read_table(data, positive="left"))["value"].min()
    assert plotted(dashboard) == pytest.approx(expected)
