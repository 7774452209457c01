import numpy as np
import pytest

import pbcore
from pbcore import figures


def test_anatomy_moves_both_pictures(dashboard):
    table = figures.anatomy(n=80, sigma2=0.05)
    np.testing.assert_allclose(dashboard.open("anatomy").values("In V′ₙ", "x"), table.loc[table["r"] == 1, "x1"])
    fit, fan = table[table["kind"] == "fit"].iloc[0], dashboard.values("Posterior draws")
    assert np.nanmax(dashboard.values("Posterior, at ĥ", "x", 1)) == pytest.approx(fit["x1"] + 2 * np.sqrt(0.05))
    dashboard.slide("Posterior variance")
    assert np.nanmax(dashboard.values("Posterior, at ĥ", "x", 1)) == pytest.approx(fit["x1"] + 2 * np.sqrt(0.1))
    assert not np.allclose(dashboard.values("Posterior draws"), fan, equal_nan=True)


def test_the_stack_ends_on_the_bound(dashboard):
    sizes = dashboard.open("terms?bound=maurer").values("bound", "x")
    expected = pbcore.sweep(n=sizes, bounds=["maurer"])
    np.testing.assert_allclose(dashboard.values("Confidence")[: len(sizes)], expected["mean"], atol=1e-6)
    np.testing.assert_allclose(dashboard.values("v", index=1), expected["v"], atol=1e-6)


def test_corollary1_beside_the_standard_form(dashboard):
    dashboard.open("terms?terms_view=form_one&d=5&n_range=1000,2000")
    for index, form in enumerate(["corollary1", "standard"]):
        sizes, root = (dashboard.chart(f"chart.data[0].{axis}", index)[:10] for axis in "xy")
        expected = figures.form_one(sizes=sizes, d=5)
        np.testing.assert_allclose(root, expected.loc[expected["form"] == form, "root"], atol=1e-6)


def test_a_tradeoff_marks_its_optimum(dashboard):
    curve = dashboard.open("terms?terms_view=tradeoff&bounds=maurer").values("maurer")
    np.testing.assert_allclose(curve, figures.sweep_along(n=1000, bounds=["maurer"])["mean"], atol=1e-6)
    assert dashboard.chart("chart.data.find(trace => trace.name == 'Maurer, lowest').y") == [curve.min()]


def test_coverage_fills_in_and_stops(dashboard):
    dashboard.open("coverage?samples=200").page.get_by_text("In 200 samples").wait_for()
    dashboard.settle()
    expected = figures.coverage(samples=200, n=100, d=50, bounds=["holdout"], cheats=[])
    np.testing.assert_allclose(dashboard.values("Hold-out"), expected["value"], atol=1e-6)
    assert dashboard.values("holdout", "x", 1)[1] == expected["failed"].mean()

    dashboard.page.goto(f"{dashboard.url}/coverage?samples=5000&n=4000")
    dashboard.page.get_by_test_id("stMain").get_by_role("button", name="Stop").click()
    dashboard.page.wait_for_url(lambda url: "samples=5000" not in url)
    dashboard.settle()
    assert len(dashboard.values("Hold-out")) == int(dashboard.query["samples"]) < 5000


SIZES = {"sizes": [100, 200, 300, 400, 500, 600, 700, 800, 900, 1000]}
PLOTTED = {  # a view's address: its chart, trace and axis, and the numbers that belong there
    "terms?terms_view=inversion": (0, "maurer", "x", lambda: figures.kl_inversion(risk=0.1, n=200)["maurer"]),
    "proofs": (1, "lower", "y", lambda: figures.donsker_varadhan().query("h == 1")["lower"]),
    "proofs?proof_view=esi": (1, "dependent", "y", lambda: figures.esi_moments()["dependent"]),
    "proofs?proof_view=grid_of_eta": (0, "paid", "y", lambda: figures.eta_grid(n=10_000, v=0.1)["paid"]),
    "proofs?proof_view=grid_of_t": (1, "gap", "y", lambda: figures.bernstein_cases(grid_ratio=1.15)["gap"]),
    "rates?n_range=100,1000": (0, "maurer", "y", lambda: pbcore.sweep(n=SIZES["sizes"], bounds=["maurer"])["gap"]),
    "rates?rates_view=lemma2&n_range=100,1000": (0, "bound", "y", lambda: figures.lemma2(**SIZES)["bound"]),
    "rates?rates_view=theorem7&n_range=100,1000&exponent=0.5": (
        0, "infimum", "y", lambda: figures.fast_rates(exponent=0.5, **SIZES)["infimum"],
    ),
    "repairs?n_range=100,1000": (
        0, "maurer_informed", "y",
        lambda: figures.repair_cost(**SIZES).query("bound == 'maurer_informed'")["difference"],
    ),
    "repairs?repair_view=theorem3": (0, "Your δ", "y", lambda: [4.56]),
    "repairs?repair_view=lemma4": (0, "Your δ", "y", lambda: [3.53]),
}  # fmt: skip


@pytest.mark.parametrize("address", PLOTTED)
def test_a_view_plots_its_numbers(dashboard, address):
    index, trace, axis, expected = PLOTTED[address]
    np.testing.assert_allclose(dashboard.open(address).values(trace, axis, index), expected(), rtol=1e-3)
