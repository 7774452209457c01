"""Move a Gaussian posterior N(μ, σ²I) to where a bound is lowest. Its 0-1 risk is smooth in μ and σ."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import ndtr

from pbcore.arrays import Array
from pbcore.problems.classification import Batch
from pbcore.problems.gaussian_statistics import gaussian_kl

_STEPS = 60


class Posterior(NamedTuple):
    mean: Array
    sigma: float

    def risk(self, batch: Batch) -> float:
        return float(ndtr(-batch.distances(self.mean[None]) / self.sigma).mean())

    def kl(self, centre: Array) -> float:
        """From the prior N(centre, I)."""
        return float(gaussian_kl(len(centre), np.sum((self.mean - centre) ** 2), self.sigma**2, 1))


def objective(point: Array, batch: Batch, centre: Array, rate: float) -> tuple[float, Array]:
    """rate·(errors on one sample) + KL, with its gradient, at point = (μ, ln σ)."""
    posterior, signed = Posterior(point[:-1], np.exp(point[-1])), batch.signed[0]
    reach = np.divide(1 / posterior.sigma, batch.norms[0], out=np.zeros(signed.shape[1]), where=batch.norms[0] > 0)
    z = posterior.mean @ signed * reach
    density = rate * np.exp(-np.minimum(z**2, 1000) / 2) / np.sqrt(2 * np.pi)
    by_mean = posterior.mean - centre - signed @ (density * reach)
    by_log_sigma = density @ z + len(centre) * (posterior.sigma**2 - 1)
    return rate * ndtr(-z).sum() + posterior.kl(centre), np.r_[by_mean, by_log_sigma]


def descend(batch: Batch, centre: Array, rate: float) -> Posterior:
    """Catoni's bound at a fixed rate rises with `objective`. Stopping early costs tightness, never validity."""
    limits = [(None, None)] * len(centre) + [(-10, 3)]
    point = minimize(
        objective, np.r_[centre, 0], (batch, centre, rate), "L-BFGS-B", True, bounds=limits, options={"maxiter": _STEPS}
    ).x
    return Posterior(point[:-1], float(np.exp(point[-1])))
