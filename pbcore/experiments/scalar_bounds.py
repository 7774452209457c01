"""Bounds on the mean and the variance of one distribution, against n."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from pbcore.concentration import MEAN_BOUNDS, VARIANCE_BOUNDS, Summary
from pbcore.data import shaped
from pbcore.experiments import sweep
from pbcore.experiments.measure import require_affordable
from pbcore.settings import from_table


@from_table
def scalar_bounds(
    *, sizes: ArrayLike, of: str, mean: float, spread: float, delta: float, kl: float, runs: int, seed: int
) -> pd.DataFrame:
    """Upper bounds on the mean or the variance of `distribution`, averaged over runs, beside the truth.

    An odd size loses its last value, so that the values pair up.
    """
    n = np.unique(np.array(sweep.checked_sizes(sizes)) // 2 * 2)
    require_affordable([int(n[-1])], 1, runs, "sizes and runs")
    steps = np.cumsum(shaped.probabilities(mean, spread))[:-1]
    sums = []
    for run in range(runs):
        # The same uniforms serve every shape, so the curves move smoothly under a slider.
        x = shaped.VALUES[np.searchsorted(steps, np.random.default_rng([seed, run]).random(n[-1]), side="right")]
        paired = np.cumsum((x[::2] - x[1::2]) ** 2)[n // 2 - 1]
        sums.append((np.cumsum(x)[n - 1], np.cumsum(x**2)[n - 1], paired))
    average, square, paired = np.stack(sums, axis=1) / n
    true_variance = spread * mean * (1 - mean)
    variance = np.maximum(square - average**2, 0) * n / (n - 1)
    summary = Summary(n, delta, average, variance, paired, true_variance, kl)
    table, truth, estimate = (
        (MEAN_BOUNDS, mean, average) if of == "mean" else (VARIANCE_BOUNDS, true_variance, variance)
    )
    bounds = {key: bound.upper(summary).mean(axis=0) for key, bound in table.items()}
    return pd.DataFrame({"n": n, "truth": truth, "estimate": estimate.mean(axis=0), **bounds})
