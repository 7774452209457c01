import numpy as np
import pandas as pd
from pbcore.experiments.sweep import sizes_between
from playwright.sync_api import expect

import pbcore
from benchmarks import harness
from pbcore.bounds import BOUNDS
from tests.browser.dashboard import Dashboard

SIZES = range(800, 8001, 800)
OPENING = ["unexpected_bernstein", "maurer", "tolstikhin_seldin", "catoni", "maurer_informed"]


def assert_plots(dashboard, keys=OPENING, column="mean", **options):
    frame = pbcore.sweep(**{"n": SIZES} | options, bounds=keys)
    assert set(dashboard.traces()) - {"true_risk"} == set(keys)
    for key, rows in frame.groupby("bound"):
        np.testing.assert_allclose(dashboard.values(key, "x"), rows["n"])
        np.testing.assert_allclose(dashboard.values(key), rows[column], atol=1e-6)


def test_each_control_changes_the_curves_to_those_of_sweep(dashboard):
    assert_plots(dashboard.open())
    assert "true_risk" in dashboard.traces()
    options = {}
    for label, change in [
        ("Failure probability", {"delta": 0.1}),
        ("Label noise", {"noise": 0.11}),
        ("Dimension", {"d": 15}),
        ("Ridge weight", {"lam": 0.02}),
        ("Posterior variance", {"sigma2": 0.02}),
        ("Range of n", {"n": sizes_between(1000, 8000)}),
    ]:
        dashboard.slide(label)
        assert_plots(dashboard, **(options := options | change))
    dashboard.click("Draw a new sample")
    assert_plots(dashboard, seed=1, **options)
    dashboard.page.get_by_text("More settings").click()
    dashboard.click("Repaired")
    dashboard.click("Gap")
    dashboard.click("Figure 1")
    dashboard.click("Hold-out")
    assert_plots(dashboard, [*OPENING[:4], "holdout"], "gap", seed=1, constants="repaired", **options)
    assert "not the posterior" in dashboard.text


def test_the_chart_holds_still(dashboard):
    dashboard.open().chart("chart.querySelector('.main-svg').original = true")
    still = "[chart.layout.xaxis.range, chart.layout.yaxis.range, chart.getBoundingClientRect().toJSON()]"
    before = dashboard.chart(still)
    dashboard.slide("Label noise")
    assert dashboard.chart(still) == before
    assert before[2]["bottom"] < 720
    dashboard.page.mouse.move(500, 250)
    dashboard.page.mouse.down()
    dashboard.page.mouse.move(800, 400, steps=5)
    dashboard.page.mouse.up()
    dashboard.page.wait_for_function("document.querySelector('.pb-chart').layout.xaxis.range[0] > 1000")
    zoomed = dashboard.chart(still)
    dashboard.slide("Failure probability")
    assert dashboard.chart(still) == zoomed
    assert dashboard.chart("chart.querySelector('.main-svg').original")


def test_a_link_restores_the_picture_on_a_cold_server(dashboard, browser):
    dashboard.open("?d=7&noise=0.123&bounds=split_kl,mcallester&y_scale=log&h_star=uniform")
    dashboard.slide("Failure probability", "ArrowLeft")
    assert dashboard.query["delta"] == "0.02"
    with harness.serve() as cold, Dashboard(browser, cold.url) as other:
        other.open(dashboard.page.url.removeprefix(f"{dashboard.url}/"))
        assert_plots(other, ["split_kl", "mcallester"], d=7, noise=0.123, h_star="uniform", delta=0.02)
        assert other.chart("chart.layout.yaxis.range") == dashboard.chart("chart.layout.yaxis.range")


def test_quick_moves_end_on_the_last_value_and_back_undoes_one(dashboard):
    slider = dashboard.open().page.get_by_role("slider", name="Label noise")
    for _ in range(6):
        slider.press("ArrowRight", delay=40)
    dashboard.page.wait_for_url("**noise=0.16*")
    dashboard.slide("Dimension")
    assert_plots(dashboard, noise=0.16, d=15)
    with dashboard.redrawn():
        dashboard.page.go_back()
    assert_plots(dashboard, noise=0.16)


def test_bad_values_in_a_link_get_notices_and_stay_text(dashboard):
    dashboard.open("?d=900&delta=**x**[a](b)&colour=red&noise=0.2")
    for words in ("d must be in [1, 200]", "**x**[a](b)", "no setting called colour"):
        assert words in dashboard.text
    assert_plots(dashboard, noise=0.2)


def test_no_curve_vanishes_without_a_word(dashboard):
    dashboard.open(
        "?n_range=20,200&d=100&split=0.3&y_range=0,1.2&bounds=biased_empirical_bernstein,unexpected_bernstein"
    )
    for words in (
        "needs two halves of equal size",
        "▲ Above the axis: Un-expected",
        "Vacuous, at 1",
        "no risk exceeds 1",
    ):
        assert words in dashboard.text


def test_formulas_and_csv(dashboard, tmp_path):
    page = dashboard.open(f"?runs=2&bounds={','.join(BOUNDS)}").page
    page.get_by_text("Formulas, sources and assumptions").click()
    expect(page.locator(".katex-display")).to_have_count(len(BOUNDS))
    table = pd.read_csv(dashboard.export("CSV", tmp_path / "curves.csv"))
    np.testing.assert_allclose(table["mean"], pbcore.sweep(n=SIZES, runs=2)["mean"])


def test_long_work_shows_progress_and_gives_way(dashboard):
    dashboard.page.goto(f"{dashboard.url}/?n_range=10000,100000&d=200&runs=50")
    dashboard.page.get_by_role("progressbar").wait_for()
    dashboard.page.get_by_text("More settings").click()
    dashboard.page.get_by_role("slider", name="Runs").press("Home")
    dashboard.page.get_by_text("One run, so there are no bands").wait_for()
    expect(dashboard.page.get_by_role("progressbar")).to_have_count(0)
