"""Online estimators, and the tightest certificate."""

import numpy as np
import pytest
from scipy import optimize, stats
from sklearn.linear_model import LogisticRegression

import pbcore
from benchmarks.tightest import fails, ledger_of
from pbcore import figures
from pbcore.data.dataset import Dataset
from pbcore.data.synthetic import Synthetic
from pbcore.problems import descent, online
from pbcore.problems.classification import Batch

SOURCE = Synthetic(4, 0.1, "flip", "pi", seed=0)


@pytest.mark.parametrize("m", [2, 15, 20])
def test_no_fit_depends_on_a_row_that_it_scores(m):
    x, y = SOURCE.rows(0, 31)
    before = online.fits(Batch.of([(x, y)]), m, 0.01)[0]
    for block, (start, stop) in enumerate(online.blocks(m, 31)):
        for j in range(start, stop):
            changed = np.where(np.arange(31)[:, None] == j, -3 * x + 1, x)
            after = online.fits(Batch.of([(changed, y)]), m, 0.01)[0]
            assert (after[block] == before[block]).all()
            assert (after != before).any()


def test_the_online_bound_scores_rows_by_the_rows_beyond_them():
    x, y = SOURCE.rows(0, 600)
    errors = 0
    for start in range(0, 600, 100):
        seen, block = slice(start + 100, 600) if start < 300 else slice(0, start), slice(start, start + 100)
        model = LogisticRegression(C=100 / len(y[seen]), fit_intercept=False, tol=1e-10).fit(x[seen], y[seen])
        errors += np.sum(model.predict(x[block]) != y[block])
    key = "unexpected_bernstein_online"
    assert pbcore.evaluate(x, y).loc[key, "v_prime"] == errors / 600
    assert pbcore.sweep(n=[100, 600], d=4, runs=1, bounds=[key])["v_prime"].iloc[-1] == errors / 600


def test_the_gradient_is_exact():
    x, y = SOURCE.rows(0, 50)
    x[0] = 0
    arguments = Batch.of([(x, y)]), np.arange(4.0), 0.7
    value, gradient = (lambda point, i=i: descent.objective(point, *arguments)[i] for i in (0, 1))
    assert optimize.check_grad(value, gradient, np.array([1, -2, 0.5, 3, 0.3])) < 1e-5


def test_each_candidate_is_catonis_bound_and_the_shares_sum_to_delta():
    x, y = SOURCE.rows(0, 400)
    table = ledger_of(Dataset(x, y), 0.1)
    assert table["delta"].sum() == pytest.approx(0.1)
    for row in table.itertuples():
        m, (mean, sigma), centre = row.prior_rows, row.posterior, 0
        if m:
            fit = LogisticRegression(C=1 / (row.lam * m), fit_intercept=False, tol=1e-12).fit(x[:m], y[:m]).coef_[0]
            centre = 512 * fit / np.linalg.norm(fit)
        risk = stats.norm.cdf((1 - 2 * y[m:]) * (x[m:] @ mean) / sigma / np.linalg.norm(x[m:], axis=1)).mean()
        kl = np.sum((mean - centre) ** 2) / 2 + 2 * (sigma**2 - 1 - 2 * np.log(sigma))
        expected = (1 - np.exp(-row.rate * risk - (kl + np.log(50)) / (400 - m))) / (1 - np.exp(-row.rate))
        assert row.value == pytest.approx(expected, abs=1e-5)


def test_no_rate_depends_on_a_row_that_is_bounded():
    x, y = SOURCE.rows(0, 400)
    before, after = (ledger_of(Dataset(x, labels), 0.05) for labels in (y, y ^ (np.arange(400) >= 200)))
    assert list(before["rate"]) == list(after["rate"])
    assert (before["value"] != after["value"]).all()


@pytest.mark.slow
@pytest.mark.parametrize(("n", "d", "noise"), [(100, 3, 0.1), (20, 30, 0.5)])
@pytest.mark.parametrize("delta", [0.05, 0.5])
def test_the_certificate_fails_no_more_than_it_may(n, d, noise, delta):
    failures = sum(fails(Synthetic(d, noise, "flip", "pi", 1), run, n, delta) for run in range(60))
    assert failures <= stats.binom.ppf(0.999, 60, delta)


@pytest.mark.slow
@pytest.mark.parametrize(("prior_lam", "share"), [("fixed", 1), ("chosen", 0.6)])
def test_the_certificate_beats_the_printed_tables(uci, prior_lam, share):
    table = figures.reproduce(result="tightest", prior_lam=prior_lam)
    ours = table[table["quantity"] == "tightest"]
    assert list(ours["published"]) == [0.411, 0.159, 0.152, 0.117, 0.102, 0.284, 0.016, 0.195]
    assert (ours["computed"] < ours["published"]).all()
    assert (ours["computed"] / ours["published"]).mean() <= share
    assert (table.loc[table["quantity"] == "test_error", "computed"].to_numpy() < ours["computed"]).all()


@pytest.mark.parametrize("x", [np.zeros((4, 2)), np.eye(5), np.ones((6, 1))])
def test_degenerate_samples_get_a_certificate(x):
    assert figures.certify(dataset=(x, np.ones(len(x))))["value"].between(0, np.inf, inclusive="neither").all()
