"""How often bounds fail: by simulation, and exactly on the counterexamples."""

import joblib
import numpy as np
import pandas as pd
import pytest
from dask.distributed import Client, LocalCluster
from scipy import stats

import pbcore
from benchmarks.cuts import mildest_cut
from pbcore import figures
from pbcore.bounds import BOUNDS

SAMPLES = 400
ALLOWED = stats.binom.ppf(0.999, SAMPLES, 0.05)


@pytest.mark.parametrize("key", BOUNDS)
def test_a_bound_holds_where_it_is_tight_and_a_cut_one_does_not(key):
    """Exactly. A negative cut would mean that the bound itself fails more often than δ."""
    assert -1e-9 <= mildest_cut(key) < 0.75


def test_the_exact_test_catches_maurers_bound_cut_by_a_fiftieth():
    @pbcore.register_bound
    def cut(n, delta, risk, kl):
        return risk + 0.98 * (pbcore.bound("maurer", n=n, delta=delta, risk=risk, kl=kl) - risk)

    assert mildest_cut("cut") < 0


@pytest.mark.slow
@pytest.mark.parametrize("sigma2", [None, 1e-6])
def test_repaired_bounds_hold_where_each_cheat_fails(sigma2):
    rates = figures.failure_rates(
        samples=SAMPLES, n=100, d=50, sigma2=sigma2, constants="repaired", bounds=list(BOUNDS)
    )
    failures = rates.set_index("bound")["failures"]
    assert failures[list(BOUNDS)].max() <= ALLOWED
    assert failures[["risk_alone", "peeking_prior"]].min() > ALLOWED


def test_the_interval_is_clopper_and_pearsons():
    rate = figures.failure_rates(samples=200, n=200, d=2, delta=0.3, bounds=["holdout"], cheats=[]).iloc[0]
    assert (rate["low"], rate["high"]) == pytest.approx(stats.binomtest(rate["failures"], 200).proportion_ci())


def test_more_samples_extend_the_same_list():
    few, many = (figures.coverage(samples=count, n=50, d=2, bounds=["maurer"], cheats=[]) for count in (7, 120))
    np.testing.assert_allclose(few["value"], many["value"][:7], atol=1e-6)


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_samples():
    arguments = {"samples": 150, "n": 60, "d": 3}
    local = figures.coverage(**arguments)
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        remote = figures.coverage(**arguments)
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0
    pd.testing.assert_frame_equal(local, remote)


@pytest.mark.parametrize(
    ("counterexample", "ratio"), [(figures.theorem3_counterexample, 4.56), (figures.lemma4_counterexample, 3.53)]
)
def test_the_counterexamples_break_the_printed_bounds_alone(counterexample, ratio):
    table = counterexample()
    assert table.loc[table["chosen"], "published"].item() == pytest.approx(ratio, abs=0.005)
    assert table["repaired"].max() <= 1


def test_the_exact_failure_rate_of_theorem3_agrees_with_a_simulation():
    rng, hypotheses, m, trials = np.random.default_rng(0), 4, 200, 400_000
    errors = rng.binomial(m, 0.3, (trials, 2, hypotheses))
    first, second = (errors + rng.random(errors.shape) / 2).argmin(axis=2).T
    risk = errors.min(axis=2).sum(axis=1)[first == second] / (2 * m)
    failures = np.sum(
        pbcore.bound("unexpected_bernstein", n=2 * m, delta=0.5, risk=risk, comp=0, v=0, v_prime=risk) < 0.3
    )
    exact = figures.theorem3_counterexample(hypotheses=hypotheses, coin=0.3, half_size=m, rarity=0.5).iloc[-1]
    assert failures > 100
    assert stats.binomtest(failures, trials, exact["published"] * 0.5).pvalue > 1e-3


def test_held_out_error_cannot_pass_for_the_true_risk():
    with pytest.raises(ValueError, match="dataset must be synthetic"):
        figures.coverage(samples=5, n=100, dataset="wdbc")
