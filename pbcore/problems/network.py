"""A stochastic network with one hidden layer of ReLU units (Dziugaite and Roy 2017; Pérez-Ortiz et al. 2021).

Its 0-1 loss ignores the scale of each layer, so weights are measured in the prior's standard deviation, which is 1.
"""

from typing import NamedTuple

import numpy as np
from scipy import special

from pbcore.arrays import Array


class Network(NamedTuple):
    """A diagonal Gaussian over the hidden weights, with their biases, and then the output's."""

    mean: Array
    log_sigma: Array
    units: int

    @classmethod
    def random(cls, d: int, units: int, spread: float, rng: np.random.Generator) -> "Network":
        mean = spread * rng.standard_normal((d + 2) * units + 1, np.float32)
        return cls(mean, 0 * mean, units)

    def layers(self, weights: Array) -> tuple[Array, Array]:
        return weights[: -self.units - 1].reshape(-1, self.units), weights[-self.units - 1 :]

    def output(self, weights: Array, x: Array) -> Array:
        """Of the single network with these weights, which says 1 where it is positive."""
        hidden, out = self.layers(weights)
        return np.maximum(x @ hidden[:-1] + hidden[-1], 0) @ out[:-1] + out[-1]

    def kl(self, centre: Array) -> float:
        """From the prior N(centre, I)."""
        log_sigma = self.log_sigma.astype(float)
        return float(np.sum((self.mean.astype(float) - centre) ** 2 + np.expm1(2 * log_sigma) - 2 * log_sigma) / 2)

    def kl_gradient(self, centre: Array) -> Array:
        return np.stack([self.mean - centre, np.expm1(2 * self.log_sigma)])


class Pass:
    """An independent network for each row. Given a draw of each unit's input, the output is Gaussian."""

    def __init__(self, network: Network, x: Array, y: Array, rng: np.random.Generator) -> None:
        kind = network.mean.dtype
        self.x, self.sign = np.c_[x, np.ones(len(x))].astype(kind), (2 * y - 1).astype(kind)
        hidden, self.out = network.layers(network.mean)
        self.hidden_variance, self.out_variance = network.layers(np.exp(2 * network.log_sigma))
        self.luck, self.spread = (
            rng.standard_normal((len(x), network.units), kind),
            np.sqrt(self.x**2 @ self.hidden_variance),
        )
        self.active = np.maximum(self.x @ hidden + self.spread * self.luck, 0)
        self.width = np.sqrt(self.active**2 @ self.out_variance[:-1] + self.out_variance[-1])
        self.margin = self.sign * (self.active @ self.out[:-1] + self.out[-1]) / self.width

    @property
    def errors(self) -> Array:
        """For each row, a number in [0, 1] whose mean over the draw is the posterior's chance to err on it."""
        return special.ndtr(-self.margin.astype(float))

    def risk_gradient(self) -> Array:
        """Of the mean of `errors`."""
        return self._gradient(-np.exp(-np.minimum(self.margin**2, 100) / 2) / (2 * np.pi) ** 0.5)

    def logistic_gradient(self) -> Array:
        """Of the mean of ln(1 + exp(−margin)), which unlike the risk never gives up on a row."""
        return self._gradient(-special.expit(-np.clip(self.margin, -50, 30)))

    def _gradient(self, by_margin: Array) -> Array:
        """By the means, and by the logarithms of the standard deviations."""
        by_mean = by_margin * self.sign / self.width / len(self.x)
        by_variance = -by_margin * self.margin / self.width**2 / len(self.x)  # twice the derivative
        by_input = np.outer(by_mean, self.out[:-1]) + by_variance[:, None] * self.out_variance[:-1] * self.active
        by_input *= self.active > 0
        hidden = self.x.T @ by_input, (self.x**2).T @ (by_input * self.luck / self.spread) * self.hidden_variance
        out = (
            np.r_[by_mean @ self.active, by_mean.sum()],
            np.r_[by_variance @ self.active**2, by_variance.sum()] * self.out_variance,
        )
        return np.stack([np.r_[first.ravel(), second] for first, second in zip(hidden, out, strict=True)])


def estimated_risk(network: Network, x: Array, y: Array, rng: np.random.Generator, passes: int = 1) -> float:
    block = 2**18 // network.units  # rows at a time, to stay in the cache
    order = np.tile(np.arange(len(y)), passes)
    parts = np.split(order, range(block, len(order), block))
    return float(sum(Pass(network, x[rows], y[rows], rng).errors.sum() for rows in parts) / len(order))
