"""Exact failure probabilities of MGG's Theorem 3 and Lemma 4 on two problems built to break their printed forms.

In both, the priors and the posterior are point masses. Unless the two halves choose the same hypothesis, COMP is
infinite and the bound holds. If they do, COMP and Vₙ are 0.
"""

from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from pbcore.arrays import Array
from pbcore.experiments.formula import bound
from pbcore.settings import from_table


def _failures(key: str, n: int, coin: float, rarity: float, risk: Array, chances: Array) -> pd.DataFrame:
    """`chances` are those that the halves agree on a hypothesis with each empirical risk."""
    delta = np.union1d(np.geomspace(1e-10, 0.5, 60), rarity)
    given: dict[str, Any] = {"n": n, "delta": delta[:, None], "risk": risk, "comp": 0, "v": 0, "v_prime": risk}
    ratios = {c: (bound(key, constants=c, **given) < coin) @ chances / delta for c in ("published", "repaired")}
    return pd.DataFrame({"delta": delta, **ratios, "chosen": delta == rarity})


@from_table
def theorem3_counterexample(*, hypotheses: int, coin: float, half_size: int, rarity: float) -> pd.DataFrame:
    """Failure probability over δ, against δ, for the ERM among hypotheses whose losses are independent coins.

    With ties broken at random, the halves agree with probability 1/N, on a sum of two minima of N binomials.
    """
    mean, reach = half_size * coin, 10 * np.sqrt(half_size * coin * (1 - coin)) + 30
    errors = np.arange(max(int(mean - reach), 0), min(int(mean + reach), half_size) + 1)
    with np.errstate(divide="ignore"):
        at_most = -np.expm1(hypotheses * np.log1p(-special.bdtr(errors, half_size, coin)))
    minimum = np.trim_zeros(np.maximum(np.diff(at_most, prepend=0), 0), "b")
    both = np.convolve(minimum, minimum)
    risk, seen = (2 * errors[0] + np.arange(len(both))) / (2 * half_size), both > 1e-20
    return _failures("unexpected_bernstein", 2 * half_size, coin, rarity, risk[seen], both[seen] / hypotheses)


@from_table
def lemma4_counterexample(*, coin: float = 0.13507, half_size: int = 50, rarity: float = 1e-4) -> pd.DataFrame:
    """The same, for the first hypothesis without errors in an endless list of such hypotheses."""
    flawless = (1 - coin) ** half_size
    return _failures("maurer_informed", 2 * half_size, coin, rarity, np.zeros(1), np.array([flawless / (2 - flawless)]))
