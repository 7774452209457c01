"""The views that explain: stacks, trade-offs, proofs and rates."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats

import pbcore
from pbcore import figures
from pbcore.bounds import BOUNDS, unexpected
from pbcore.data import thresholds

SMALL = {"d": 3, "runs": 3}


@pytest.mark.parametrize("constants", ["published", "repaired"])
@pytest.mark.parametrize("key", BOUNDS)
def test_each_stack_sums_to_its_bound(key, constants):
    stack = figures.terms(sizes=[200, 2000], bound=key, constants=constants, **SMALL).filter(like="_term")
    bound = pbcore.sweep(n=[200, 2000], bounds=[key], constants=constants, **SMALL)["mean"]
    np.testing.assert_allclose(stack.sum(axis=1, skipna=False), bound, rtol=1e-12)
    assert (stack >= -1e-12).all(axis=None)


def test_v_falls_while_v_prime_stays_near_the_risk():
    small, large = figures.terms(sizes=[200, 20_000], **SMALL).itertuples()
    assert large.v < small.v / 3
    assert large.v_prime == pytest.approx(large.risk, rel=0.1)


@given(
    n=st.integers(4, 10**6),
    delta=st.floats(1e-9, 0.99),
    repaired=st.booleans(),
    comp=st.floats(0, 1e4),
    v=st.floats(0, 1),
    v_prime=st.floats(0, 1),
)
def test_corollary1_only_relaxes_theorem3(n, delta, repaired, comp, v, v_prime):
    constants = "repaired" if repaired else "published"
    gap = pbcore.bound(
        "unexpected_bernstein", n=n, delta=delta, constants=constants, risk=0, comp=comp, v=v, v_prime=v_prime
    )
    assert sum(unexpected.corollary1(n, delta, repaired, comp, v, v_prime)) >= gap * (1 - 1e-12)


def test_the_standard_form_one_is_the_relaxed_kl_bound():
    standard = figures.form_one(sizes=[500], **SMALL).set_index("form").loc["standard"]
    relaxed = pbcore.sweep(n=[500], bounds=["relaxed_kl"], **SMALL).iloc[0]
    assert standard["root"] + standard["linear"] == pytest.approx(relaxed["mean"] - relaxed["risk"])


def test_anatomys_rows_make_up_its_numbers():
    table = figures.anatomy(n=60, sigma2=0.3)
    rows, numbers = table[table["kind"] == "row"], table.iloc[0]
    x, y = rows[["x1", "x2"]].to_numpy(), rows["label"].to_numpy()
    h, h1, h2 = (table.loc[table["kind"] == k, ["x1", "x2"]].to_numpy()[0] for k in ("fit", "first_fit", "second_fit"))
    r = np.r_[x[:30] @ h2 > 0, x[30:] @ h1 > 0] != y
    p = stats.norm.cdf((1 - 2 * y) * (x @ h) / np.sqrt(0.3) / np.hypot(*x.T))
    np.testing.assert_allclose(rows[["p", "r"]], np.c_[p, r], atol=1e-12)
    assert (numbers["risk"], numbers["v"], numbers["v_prime"]) == pytest.approx((p.mean(), abs(p - r).mean(), r.mean()))
    assert numbers["comp"] == pytest.approx((np.sum((h - h1) ** 2) + np.sum((h - h2) ** 2)) / 0.6)


@pytest.mark.parametrize("vary", ["sigma2", "lam", "delta", "d", "noise", "split"])
def test_a_tradeoff_is_the_sweep_at_each_value(vary):
    point = figures.sweep_along(n=100, vary=vary, bounds=["maurer_informed"], **SMALL).iloc[5]
    expected = pbcore.sweep(n=[100], bounds=["maurer_informed"], **SMALL | {vary: point["x"]})
    assert point["mean"] == pytest.approx(expected["mean"].item(), abs=1e-6)


def test_the_relaxations_of_kl_are_looser_at_every_budget():
    table = figures.kl_inversion(risk=0.1, n=200, kl=5, delta=0.05)
    assert (table[["relaxed_kl", "mcallester"]].min(axis=1) >= table["maurer"] - 1e-12).all()
    chosen = table[table["chosen"]].iloc[0]
    divergence = stats.entropy([0.1, 0.9], [chosen["maurer"], 1 - chosen["maurer"]])
    assert divergence == pytest.approx((5 + np.log(2 * np.sqrt(200) / 0.05)) / 200)


@given(tilt=st.floats(0, 40), centre=st.floats(1, 12), width=st.floats(0.3, 10))
def test_the_donsker_varadhan_gap_is_the_divergence_from_gibbs(tilt, centre, width):
    for _, rows in figures.donsker_varadhan(tilt=tilt, centre=centre, width=width).groupby("blend"):
        gap = (rows["ceiling"] - rows["lower"]).iloc[0]
        assert gap == pytest.approx(stats.entropy(rows["posterior"], rows["gibbs"]), abs=1e-9)


@pytest.mark.parametrize("rate", [0.05, 0.5, 1])
def test_exponential_inequalities_survive_at_the_promised_rates(rate):
    moments, tail = figures.esi_moments(rate=rate).set_index("share"), figures.esi_tail(rate=rate)
    assert (tail["tail"] <= tail["bound"] * (1 + 1e-12)).all()
    assert moments.loc[1, ["one", "independent"]].tolist() == pytest.approx([1, 1])
    assert moments.loc[0.5, "dependent"] == pytest.approx(1)
    assert moments.loc[1, "dependent"] > 1.01
    assert (moments.loc[1, ["best_hypothesis", "best_rate"]] <= 1).all()


def test_the_grid_of_ratio_two_is_theorem3s():
    table = figures.eta_grid(n=10_000, v=0.1, comp=8, delta=0.05, grid_ratio=2)
    size = int(np.ceil(np.log2(np.sqrt(10_000 / np.log(80)) / 2)))
    eta = 0.5 ** np.arange(size, 0, -1)
    expected = (-np.log1p(-eta) - eta) / eta * 0.1 + (8 + 2 * np.log(size / 0.05)) / (eta * 10_000)
    np.testing.assert_allclose(table.loc[table["on_grid"], ["x", "paid"]], np.c_[eta, expected])


def test_t_star_minimises_the_slides_f():
    table, b = figures.t_grid(n=1000, variance=0.05, kl=18, delta=0.05), (18 + np.log(20)) / 1998
    best = optimize.minimize_scalar(lambda t: 0.05 / (1 - t) + b / (t * (1 - t)), bounds=(0, 1))
    assert table["free"].min() == pytest.approx(best.fun, rel=1e-8)


def test_bernsteins_gap_is_flat_up_to_its_switch():
    table = figures.bernstein_cases(n=1000, kl=18)
    below = table["variance"] < table["switch"]
    assert table.loc[below, "gap"].nunique() == 1
    np.testing.assert_allclose(np.diff(table["gap"][~below] / np.sqrt(table["variance"][~below])), 0, atol=1e-12)


def test_lemma2_holds_and_is_loose():
    table = figures.lemma2(sizes=[100, 1000, 10_000], **SMALL)
    assert (table["bound"] > 2 * table["v_prime"]).all()


@pytest.mark.parametrize("beta", [0.3, 0.6, 1])
def test_the_thresholds_have_the_bernstein_exponent_asked_for(beta):
    excess = thresholds.excess_risks(thresholds.margins(beta, 0.1))
    steps = 2 ** np.arange(6, 13)  # the squared excess loss is the share of cells between two thresholds
    slope = np.polyfit(np.log(excess[thresholds.CELLS // 2 + steps]), np.log(steps), 1)[0]
    assert slope == pytest.approx(beta, abs=1e-3)


@pytest.mark.parametrize(("beta", "noise"), [(1, 0), (0.3, 0.1)])
def test_the_left_side_of_13_falls_at_the_promised_rate(beta, noise):
    table = figures.fast_rates(sizes=[500, 2000, 8000], exponent=beta, noise=noise, runs=20)
    assert np.polyfit(np.log(table["n"]), np.log(table["infimum"]), 1)[0] == pytest.approx(-1 / (2 - beta), abs=0.15)


def test_the_slope_of_a_gap_is_that_of_its_points():
    table = figures.gap_slopes(n=[100, 1000, 10_000], bounds=["mcallester"], **SMALL)
    assert table["slope"].iloc[0] == pytest.approx(np.log10(table["gap"].iloc[2] / table["gap"].iloc[1]))


def test_a_sweep_along_the_split_keeps_two_rows_in_each_half():
    splits = figures.sweep_along(vary="split", n=[10], runs=1, bounds=["maurer"])["x"]
    assert 0.2 <= splits.min() < splits.max() <= 0.8
