"""Both sides of MGG Theorem 7, on a finite class of thresholds where every term is an exact sum."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special

from pbcore.arrays import Array
from pbcore.bounds import unexpected
from pbcore.data import thresholds
from pbcore.experiments.measure import require_affordable
from pbcore.experiments.sweep import checked_sizes
from pbcore.experiments.workers import Progress
from pbcore.settings import from_table


def _below(cells: Array, weights: Array | None = None) -> Array:
    """For each threshold, the count or the weight of the rows below it."""
    return np.r_[0, np.cumsum(np.bincount(cells, weights, thresholds.CELLS))]


def _one_sample(cells: Array, labels: Array, exponent: float, excess: Array) -> tuple[float, ...]:
    """KL, Vₙ, and the excess risks of the Gibbs posterior and of the two halves' ERMs."""
    n = len(cells)
    halves = (slice(0, n // 2), slice(n // 2, n))
    errors = [_below(cells[half], 2.0 * labels[half] - 1) for half in halves]  # each up to a constant
    ties = [np.flatnonzero(half == half.min()) for half in errors]
    erms = [int(tied[len(tied) // 2]) for tied in ties]
    # This is the Gibbs posterior's learning rate that suits the exponent.
    log_posterior = special.log_softmax(-(n ** (-(1 - exponent) / (2 - exponent))) * (errors[0] + errors[1]))
    posterior = np.exp(log_posterior)
    # Two thresholds' losses differ exactly on the rows between them.
    counts = [_below(cells[half]) for half in halves]
    v = sum(posterior @ np.abs(count - count[erm]) for count, erm in zip(counts, erms[::-1], strict=True)) / n
    return max(posterior @ log_posterior + np.log(len(posterior)), 0), v, posterior @ excess, *excess[erms]


@from_table
def fast_rates(
    *,
    sizes: ArrayLike,
    exponent: float,
    noise: float,
    delta: float,
    runs: int,
    seed: int,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Means over runs of the infimum on the left of MGG (13), and of each term on its right, against n.

    P is the Gibbs posterior with a uniform prior, so COMP = 2·KL (Remark 5), and Q is the ERM.
    The theorem's constant is unknown, so only slopes can be compared. `standard` is √((KL + ε)/n).
    """
    n = np.array(checked_sizes(sizes))
    require_affordable([max(size, thresholds.CELLS) for size in n], 1, runs, "sizes and runs")
    margin = thresholds.margins(exponent, noise)
    excess, measured = thresholds.excess_risks(margin), []
    for run in range(runs):
        if progress:
            progress(run / runs)
        cells, labels = thresholds.rows(margin, seed, run, n[-1])
        measured.append([_one_sample(cells[:size], labels[:size], exponent, excess) for size in n])
    kl, v, posterior, first, second = np.moveaxis(np.array(measured), -1, 0)
    size = unexpected.grid_size(n, delta)
    log = unexpected.log_terms(size, delta, repaired=False)[0]
    cost = (2 * kl + log) / n
    c_eta, eta = unexpected.infimum(unexpected.lemma13_rates, size, v, cost)
    columns = {
        "infimum": c_eta * v + cost / eta,
        "posterior_excess": posterior,
        "first_excess": first,
        "second_excess": second,
        "complexity": cost ** (1 / (2 - exponent)) + cost,
        "standard": np.sqrt((kl + log) / n),
    }
    return pd.DataFrame({"n": n} | {name: values.mean(axis=0) for name, values in columns.items()})
