"""The steps of the proofs, each on a problem so small that every number is an exact sum."""

import math

import numpy as np
import pandas as pd
from scipy import special

from pbcore import concentration
from pbcore.arrays import Array
from pbcore.bounds import bernstein, unexpected
from pbcore.settings import from_table

_RISKS = np.array([0.45, 0.34, 0.2, 0.12, 0.16, 0.3, 0.4, 0.33, 0.24, 0.31, 0.42, 0.5])
_COINS, _CHANCE, _HYPOTHESES = 30, 0.3, 10


@from_table
def donsker_varadhan(*, tilt: float, centre: float, width: float, blend: float) -> pd.DataFrame:
    """A bump over 12 hypotheses, mixed more and more with the Gibbs posterior of the score f = −tilt·risk.

    For each blend, `lower` is E f − KL, which never exceeds `ceiling`, ln E exp(f) under the uniform prior.
    """
    h, score = np.arange(1, len(_RISKS) + 1), -tilt * _RISKS
    blends = np.union1d(np.arange(21) / 20, blend)[:, None]
    gibbs = special.softmax(score)
    posterior = (1 - blends) * special.softmax(-(((h - centre) / width) ** 2) / 2) + blends * gibbs
    lower = (posterior * score - special.rel_entr(posterior, 1 / len(h))).sum(axis=1, keepdims=True)
    columns = {"blend": blends, "h": h, "risk": _RISKS, "posterior": posterior, "gibbs": gibbs, "lower": lower}
    table = pd.DataFrame({name: np.broadcast_to(values, posterior.shape).ravel() for name, values in columns.items()})
    return table.assign(ceiling=special.logsumexp(score, b=1 / len(h)))


def _shortfall(rate: float) -> tuple[Array, Array]:
    """Values and chances of X: how far 30 coins fall short of their mean, less just enough that E exp(ηX) = 1."""
    heads = np.arange(_COINS, -1, -1)
    chances = special.comb(_COINS, heads) * _CHANCE**heads * (1 - _CHANCE) ** (_COINS - heads)
    return -heads - np.log(chances @ np.exp(-rate * heads)) / rate, chances


@from_table
def esi_moments(*, rate: float) -> pd.DataFrame:
    """E exp(share·η·Z) for X ⊴ 0 at the rate η, and for what MGG Propositions 10 to 12 build from it."""
    share = np.arange(131) / 100
    x, chances = _shortfall(rate)

    def moment(scaled: Array, chances: Array) -> Array:
        return np.exp(np.outer(share, scaled)) @ chances

    one = moment(rate * x, chances)
    of_the_best = np.diff(np.cumsum(chances) ** _HYPOTHESES, prepend=0)
    tuned = np.max([eta * _shortfall(eta)[0] for eta in (rate, rate / 2, rate / 4)], axis=0)
    return pd.DataFrame(
        {
            "share": share,
            "one": one,
            "dependent": moment(2 * rate * x, chances),
            "independent": one**2,
            "best_hypothesis": moment(rate * x - np.log(_HYPOTHESES), of_the_best),
            "best_rate": moment(tuned - np.log(3), chances),
        }
    )


@from_table
def esi_tail(*, rate: float) -> pd.DataFrame:
    """P(X ≥ x) at each value of that X, beside exp(−ηx) from MGG Proposition 9."""
    x, chances = _shortfall(rate)
    return pd.DataFrame({"x": x, "tail": np.cumsum(chances[::-1])[::-1], "bound": np.exp(-rate * x)})


def _on_grid(x: Array, grid: Array) -> pd.DataFrame:
    return pd.DataFrame({"x": (x := np.union1d(x, grid)), "on_grid": np.isin(x, grid)})


@from_table
def eta_grid(*, n: int, v: float, comp: float, delta: float, constants: str, grid_ratio: float) -> pd.DataFrame:
    """The first infimum's objective in MGG (7) against η: `free` of the union bound, and having `paid` for it.

    The grid falls from ½ by `grid_ratio`. At a ratio of 2 it is that of (9).
    """
    size = int(unexpected.grid_size(n, delta, grid_ratio))
    table = _on_grid(np.geomspace(1e-3, 0.99, 400), 0.5 / grid_ratio ** np.arange(size))
    eta = table["x"].to_numpy()
    costs = (comp + unexpected.log_terms(k, delta, constants == "repaired")[0] for k in (1, size))
    free, paid = (concentration.unexpected_coefficient(eta) * v + cost / (eta * n) for cost in costs)
    return table.assign(free=free, paid=paid)


@from_table
def t_grid(*, n: int, variance: float, kl: float, delta: float, grid_ratio: float) -> pd.DataFrame:
    """The slides' F(t) = a/(1 − t) + b/(t(1 − t)), which bounds the true variance: `free` and `paid` as above."""
    size = int(concentration.variance_grid_size(n, delta, grid_ratio))
    b_free, b_paid = ((kl + np.log(k / delta)) / (2 * (n - 1)) for k in (1, size))
    t_star, lowest = 1 / (np.sqrt(variance / b_free + 1) + 1), 1 / (np.sqrt(1 - (n - 1) / np.log(delta)) + 1)
    table = _on_grid(np.r_[np.geomspace(1e-3, 0.99, 400), t_star], lowest * grid_ratio ** np.arange(size))
    t = table["x"].to_numpy()
    return table.assign(free=(variance + b_free / t) / (1 - t), paid=(variance + b_paid / t) / (1 - t))


@from_table
def bernstein_cases(*, n: int, kl: float, delta: float, grid_ratio: float) -> pd.DataFrame:
    """The PAC-Bayes-Bernstein gap against the variance. Its square-root case begins at `switch`."""
    switch = bernstein.bernstein_gap(n, delta, 0, kl, grid_ratio) / (2 * (math.e - 2))
    variance = np.union1d(np.geomspace(1e-5, 0.25, 200), np.clip(switch * np.array([0.9999, 1.0001]), 1e-5, 0.25))
    gap = bernstein.bernstein_gap(n, delta, variance, kl, grid_ratio)
    return pd.DataFrame({"variance": variance, "gap": gap, "switch": float(switch)})
