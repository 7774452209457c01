"""What the bounds are made of, for a Gaussian posterior over linear classifiers. Computed on demand."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pbcore.arrays import Array, Values
from pbcore.problems.classification import Batch, reference_mistakes, tally


class Tallies(NamedTuple):
    """All that is kept of a sample. The leading axes number the samples."""

    mass: Array
    """Σp by (..., σ², half, whether the reference errs)."""
    errors: Array
    """Σr by (..., half)."""
    squares: Array
    """‖ĥ‖², ‖ĥ − ĥ₁‖² and ‖ĥ − ĥ₂‖², along the last axis."""

    @classmethod
    def of(cls, batch: Batch, m: int, weights: Array, sigma2: Array, wrong: Array | None = None) -> "Tallies":
        wrong = reference_mistakes(batch, m, weights) if wrong is None else wrong
        errors = np.stack([wrong[:, :m].sum(axis=1), wrong[:, m:].sum(axis=1)], axis=1)
        shifts = np.concatenate([weights[:, :1], weights[:, :1] - weights[:, 1:]], axis=1)
        return cls(tally(batch, m, weights, wrong, sigma2), errors, np.vecdot(shifts, shifts))


def gaussian_kl(d: int, distance2: Values, sigma2: Values, prior_sigma2: Values) -> Values:
    """KL(N(h, σ²I) ‖ N(h₀, σ₀²I)), where distance2 is ‖h − h₀‖²."""
    ratio = sigma2 / prior_sigma2
    return (d * np.maximum(ratio - 1 - np.log(ratio), 0) + distance2 / prior_sigma2) / 2


def bernoulli_variance(rows: Values, risk: Values) -> Values:
    """By Jensen's inequality, this is at least the posterior's expected empirical variance."""
    return rows / (rows - 1) * risk * (1 - risk)


@dataclass(frozen=True)
class GaussianStatistics:
    """Each statistic has the samples' axes, then one for σ². The names are those of `bounds.STATISTICS`."""

    tallies: Tallies
    n: Values
    m: Values
    d: int
    sigma2: Array
    choices: Values
    """How many of the σ² each sample may choose from."""
    prior_sigma2: float
    true_risk: Array
    """The posterior's risk on new rows, exact or held out."""
    fit_risks: Array
    """The same for the single classifiers ĥ, ĥ₁ and ĥ₂, along the last axis."""
    risks_are_exact: bool
    online: "GaussianStatistics | None" = None
    """The same statistics, with online estimators in place of the other half's fit."""
    zero_one = True

    def at(self, index: int) -> "GaussianStatistics":
        """Those for one of the σ² alone."""
        one = slice(index, index + 1)
        tallies, online = (
            self.tallies._replace(mass=self.tallies.mass[..., one, :, :]),
            self.online and self.online.at(index),
        )
        return replace(
            self, tallies=tallies, sigma2=self.sigma2[one], true_risk=self.true_risk[..., one], online=online
        )

    @property
    def first_fit_risk(self) -> Array:
        return self.fit_risks[..., 1:2]

    def _half(self, half: int) -> tuple[Values, Array, Array, Array]:
        """One half's rows, Σp(1 − r), Σ(1 − p)r and Σr."""
        mass, errors = self.tallies.mass[..., half, :], self.tallies.errors[..., half, None]
        return self.n - self.m if half else self.m, mass[..., 0], np.maximum(errors - mass[..., 1], 0), errors

    @cached_property
    def risk(self) -> Array:
        return np.minimum(self.tallies.mass.sum(axis=(-1, -2)) / self.n, 1)

    @property
    def risk_2(self) -> Array:
        return np.minimum(self.tallies.mass[..., 1, :].sum(axis=-1) / (self.n - self.m), 1)

    @property
    def variance(self) -> Array:
        return bernoulli_variance(self.n, self.risk)

    @property
    def variance_2(self) -> Array:
        return bernoulli_variance(self.n - self.m, self.risk_2)

    @property
    def true_variance(self) -> Array | None:
        return self.true_risk * (1 - self.true_risk) if self.risks_are_exact else None

    @cached_property
    def kl(self) -> Array:
        return gaussian_kl(self.d, self.tallies.squares[..., 0, None], self.sigma2, self.prior_sigma2)

    @property
    def kl_1(self) -> Array:
        return gaussian_kl(self.d, self.tallies.squares[..., 1, None], self.sigma2, self.sigma2)

    @cached_property
    def comp(self) -> Array:
        return self.kl_1 + gaussian_kl(self.d, self.tallies.squares[..., 2, None], self.sigma2, self.sigma2)

    @cached_property
    def p_plus(self) -> Array:
        return np.minimum((self._half(0)[1] + self._half(1)[1]) / self.n, 1)

    @cached_property
    def p_minus(self) -> Array:
        return (self._half(0)[2] + self._half(1)[2]) / self.n

    @property
    def v(self) -> Array:
        """MGG (5)."""
        return np.minimum(self.p_plus + self.p_minus, 1)

    @property
    def v_prime(self) -> Array:
        """MGG (4)."""
        return (self.errors_1 + self.errors_2) / self.n

    @property
    def errors_1(self) -> Array:
        return self.tallies.errors[..., 0, None]

    @property
    def errors_2(self) -> Array:
        return self.tallies.errors[..., 1, None]

    def _biased_variance(self, half: int) -> Array:
        rows, worse, better, _ = self._half(half)
        return np.clip((worse + better) / rows - ((worse - better) / rows) ** 2, 0, 1)

    @property
    def g_1(self) -> Array:
        return self._biased_variance(0)

    @property
    def g_2(self) -> Array:
        return self._biased_variance(1)

    @property
    def g(self) -> Array:
        """Gₙ of MGG Theorem 14, bounded above by Jensen's inequality."""
        return self.g_1 + self.g_2

    @property
    def g_prime(self) -> Array:
        first, second = self.errors_1 / self.m, self.errors_2 / (self.n - self.m)
        return first * (1 - first) + second * (1 - second)
