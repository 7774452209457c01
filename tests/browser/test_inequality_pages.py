import numpy as np
import pytest
from playwright.sync_api import expect

import pbcore
from pbcore import figures


def test_theta_and_kappa(dashboard):
    dashboard.open("theta_and_kappa?b=2&eta=0.2")
    u, eta = dashboard.values("theta", "x")[1:], dashboard.values("bernstein", "x", 1)[1:]
    np.testing.assert_allclose(dashboard.values("theta")[1:], (-np.log(1 - u) - u) / u**2)
    np.testing.assert_allclose(dashboard.values("bernstein", index=1)[1:], (np.expm1(2 * eta) - 2 * eta) / (4 * eta))
    dashboard.click("The proof's picture")
    np.testing.assert_allclose(dashboard.values("line"), 1 - 0.2 * dashboard.values("line", "x"))
    dashboard.click("The price of moving X² out")
    assert dashboard.values("unexpected").max() <= 1 + 1e-12 < dashboard.values("swapped").max()
    assert dashboard.values("Probability", "x", 1) @ dashboard.values("Probability", index=1) == pytest.approx(0.2)


def test_lemma13_finds_a_witness_or_says_why_not(dashboard):
    dashboard.open("lemma13?c_share=0.999999")
    assert dashboard.values("Your q") < 0 < dashboard.values("Worst q")
    dashboard.click("Find a witness")
    assert dashboard.values("Your q") > 0
    assert dashboard.values("Probability", index=1)[1] == float(dashboard.query["q"])
    dashboard.slide("c as a share")
    assert "too close to resolve" in dashboard.text
    dashboard.open("lemma13?c_share=1").page.get_by_text("Find a witness").click()
    expect(dashboard.page.get_by_text("No witness: none exists")).to_be_visible()
    dashboard.click("Where it breaks")
    found = "Edge found by search"
    np.testing.assert_allclose(dashboard.values(found), pbcore.theta(dashboard.values(found, "x")), atol=1e-5)


def test_ratio_maps(dashboard):
    dashboard.open("ratios")
    cells = [dashboard.values("log₂ ratio", "z", index)[0, 160] for index in (0, 1)]
    assert cells == pytest.approx([-0.7273, -1.7230], abs=1e-4)
    dashboard.click("Any two bounds")
    expected = figures.ratio_map(numerator="unexpected_bernstein", denominator="maurer_informed", plane="v_comp")
    np.testing.assert_allclose(dashboard.values("log₂ ratio", "z").ravel(), expected["log2_ratio"], atol=1e-4)
    dashboard.click("On fitted models")
    expected = figures.fitted_ratio(n=dashboard.values("ratio", "x"), numerator="unexpected_bernstein")
    np.testing.assert_allclose(dashboard.values("ratio"), expected["ratio"], atol=1e-5)
    np.testing.assert_allclose(dashboard.values("comp", index=1), expected["comp"], atol=1e-4)


def test_a_click_on_the_map_of_winners_opens_the_main_page(dashboard):
    dashboard.open("ratios?ratio_view=tightest&n_range=100,1000&runs=2&noise=0.2&bounds=maurer,holdout")
    cell = dashboard.traces()["Tightest"]["text"][-1][-1]
    box = dashboard.page.locator(".nsewdrag").bounding_box()
    dashboard.page.mouse.move(box["x"] + box["width"] - 20, box["y"] + 20)
    with dashboard.redrawn():
        dashboard.page.mouse.click(box["x"] + box["width"] - 15, box["y"] + 15, delay=100)
    assert dashboard.query.items() >= {"d": "100", "n_range": "100,1000", "noise": "0.2"}.items()
    lead = dashboard.values("maurer")[-1] - dashboard.values("holdout")[-1]
    assert cell == f"{'B' if lead > 0 else 'A'}<br>{f'{abs(lead):.3f}'[1:]}"


def test_mean_and_variance(dashboard):
    dashboard.open("mean_and_variance?mean=0.4&spread=0.5")
    width = np.sqrt(np.log(20) / (2 * dashboard.values("truth", "x")))
    np.testing.assert_allclose(dashboard.values("hoeffding") - dashboard.values("estimate"), width)
    dashboard.click("Variance")
    np.testing.assert_allclose(dashboard.values("truth"), 0.12)
    dashboard.click("Width")
    np.testing.assert_allclose(dashboard.values("mcdiarmid"), width)
