"""Sums of Φ(−z/σ) over many rows for many σ, without evaluating Φ on each row for each σ.

Each |z| is written c·(1 + x), with c on a fine geometric grid and |x| < 0.011. Taylor's series in x then
needs only the sums of x⁰, …, x⁶ at each c, which serve every σ. The remainder is under 1e-14 a row.
"""

from functools import lru_cache

import numpy as np
from numpy.polynomial.hermite_e import hermevander
from scipy import special

from pbcore.arrays import Array

_PER_OCTAVE = 32
_ORDER = 6
_TAIL = 8.5  # Φ(−8.5) < 1e-17


@lru_cache(maxsize=32)
def _series(sigma2: tuple[float, ...]) -> tuple[Array, Array]:
    """The grid of c, and the coefficients of Φ(−c(1 + x)/σ) by (power of x, c, σ)."""
    sigma = np.sqrt(sigma2)
    # Below σ/128, Φ is so straight that the lowest c serves all the way down to x = −1.
    lowest = sigma.min() / 128
    steps = np.arange(np.ceil(_PER_OCTAVE * np.log2(_TAIL * sigma.max() / lowest)) + 1)
    centres = lowest * np.exp2(steps / _PER_OCTAVE)
    s, power = centres[:, None] / sigma, np.arange(1, _ORDER + 1)[:, None, None]
    hermite = np.moveaxis(hermevander(s, _ORDER - 1), -1, 0)
    higher = (-s) ** power * hermite * np.exp(-(s**2) / 2) / (np.sqrt(2 * np.pi) * special.factorial(power))
    return centres, np.concatenate([special.ndtr(-s)[None], higher])


def sum_by_group(z: Array, group: Array, groups: int, sigma2: Array) -> Array:
    """ΣΦ(−z/σ) by (group, σ²), where `group` numbers each z from 0 to groups − 1."""
    centres, coefficients = _series(tuple(sigma2))
    z, group = z.ravel(), group.ravel()
    size = np.minimum(np.abs(z), centres[-1])
    nearest = (_PER_OCTAVE * np.log2(np.maximum(size / centres[0], 1)) + 0.5).astype(np.intp)
    offset = size / centres.take(nearest) - 1
    cell = group * len(centres) + nearest
    # Φ(−z/σ) is Φ(−|z|/σ) for a positive z, and 1 − Φ(−|z|/σ) for a negative one.
    negative = z < 0
    total = np.bincount(group[negative], minlength=groups)[:, None] + np.zeros(len(sigma2))
    power = 1.0 - 2.0 * negative
    for coefficient in coefficients:
        total += np.bincount(cell, power, groups * len(centres)).reshape(groups, -1) @ coefficient
        power *= offset
    return np.maximum(total, 0)
