"""Every bound on one sample of the user's."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
from numpy.typing import ArrayLike

from pbcore.bounds import BOUNDS, STATISTICS
from pbcore.experiments.datasets import checked_sample
from pbcore.experiments.selection import checked_keys, choose, first_half, sigma2_choices
from pbcore.problems import online
from pbcore.problems.classification import Batch, fit_halves
from pbcore.problems.gaussian_statistics import GaussianStatistics, Tallies
from pbcore.settings import check

_REPORTED = tuple(name for name in STATISTICS if name != "true_variance")


def evaluate(
    X: ArrayLike,
    y: ArrayLike,
    *,
    lam: float = 0.01,
    sigma2: float | None = None,
    delta: float = 0.05,
    constants: str = "published",
    prior_sigma2: float = 0.5,
    split: float = 0.5,
    bounds: Sequence[str] | None = None,
) -> pd.DataFrame:
    """Fit a ridge logistic regression to X and 0/1 labels y, and bound the risk of a Gaussian around it.

    Rows are used as given: no shuffle, no scaling, no intercept. With sigma2=None each bound chooses its σ².
    The result is indexed by bound key, with the columns value, vacuous, sigma2, reason, and the statistics.
    bounds=None gives all that apply. One that is asked for and does not apply has no value, and a reason.
    """
    keys, delta, constants = checked_keys(bounds), check("delta", delta), check("constants", constants)
    lam, sigma2, prior_sigma2 = check("lam", lam), check("sigma2", sigma2), check("prior_sigma2", prior_sigma2)
    x, labels = checked_sample(X, y)
    n, d = x.shape
    batch, m = Batch.of([(x, labels)]), int(first_half(n, check("split", split)))
    grid, choices = sigma2_choices(n, sigma2)
    weights = fit_halves(batch, m, lam).weights

    def online_tallies() -> Tallies:
        return Tallies.of(batch, m, weights, grid, online.mistakes(batch, m, online.fits(batch, m, lam)))

    tallies = Tallies.of(batch, m, weights, grid)
    statistics = GaussianStatistics(tallies, n, m, d, grid, choices, prior_sigma2, online_tallies)
    frame = tabulate(statistics, keys, delta, constants)
    return frame[frame["reason"] == ""] if bounds is None else frame


def tabulate(statistics: Any, keys: Sequence[str], delta: float, constants: str) -> pd.DataFrame:
    """One row for each bound, on the statistics of a single sample."""
    chosen = (choose(BOUNDS[key], statistics, delta, constants, _REPORTED) for key in keys)
    rows = [{name: values.item() for name, values in columns.items()} for columns in chosen]
    frame = pd.DataFrame(rows, index=pd.Index(keys, name="bound"))
    frame["vacuous"] = frame["value"] >= 1
    return frame[["value", "vacuous", "sigma2", "reason", *_REPORTED]]
