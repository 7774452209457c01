"""Maurer's bound where the empirical risk is itself estimated (Langford and Caruana 2002; Dziugaite and Roy 2017)."""

import numpy as np

from pbcore.arrays import Values
from pbcore.bounds.kl import maurer
from pbcore.numerics import kl_upper

SHARE_FOR_DRAWS = 0.2


def sampled_maurer(n: int, draws: int, delta: float, estimate: Values, kl: Values) -> Values:
    """`estimate` is the mean of independent draws in [0, 1], made after the posterior was fixed."""
    risk = kl_upper(estimate, -np.log(SHARE_FOR_DRAWS * delta) / draws)
    return maurer(n, (1 - SHARE_FOR_DRAWS) * delta, risk, kl).value
