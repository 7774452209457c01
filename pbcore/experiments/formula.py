"""One formula on the user's own numbers."""

import numpy as np
from numpy.typing import ArrayLike

from pbcore.arrays import Values, checked, require_broadcastable, scalar_or_array
from pbcore.bounds import BOUNDS, STATISTICS
from pbcore.settings import check
from pbcore.settings.kinds import Choice
from pbcore.settings.learning import MIN_DELTA

_KEY = Choice("key", "Bound", None, "", dict.fromkeys(BOUNDS, ""))
_MAX_N = 1e15


def bound(
    key: str,
    *,
    n: ArrayLike,
    delta: ArrayLike,
    constants: str = "published",
    choices: ArrayLike = 1,
    **statistics: ArrayLike,
) -> Values:
    """The value of the bound `key`, on scalars or arrays. It is the bound on the risk, never the gap.

    `statistics` are risk, kl, comp, v, v_prime, variance and the others that docs/library.md lists. Any that
    this bound does not need are ignored. `m`, the size of the first half, is ⌊n/2⌋ unless given.
    `choices` is the number of values that σ² was chosen from: the formula gets δ/choices.

    >>> round(bound("maurer", n=1000, delta=0.05, risk=0.1, kl=5), 4)
    0.1531
    """
    record = BOUNDS[_KEY.check(key)]
    if unknown := sorted(statistics.keys() - STATISTICS.keys() - {"m"}):
        raise ValueError(f"{unknown[0]} is not a statistic; {key} takes {', '.join(record.needs)}")
    if missing := [name for name in record.needs if name not in statistics]:
        raise ValueError(f"{key} needs " + "; ".join(f"{name} ({STATISTICS[name].meaning})" for name in missing))

    values = {
        name: checked(name, statistics[name], 0, STATISTICS[name].high, whole=name.startswith("errors_"))
        for name in record.needs
    }
    halved = "m" in record.parameters
    n = checked("n", n, 4 if halved else 2, _MAX_N, whole=True)
    m = checked("m", statistics.get("m", n // 2), 1, _MAX_N, whole=True)
    delta = checked("delta", delta, MIN_DELTA, 1, ends="[)")
    choices = checked("choices", choices, 1, _MAX_N, whole=True)
    require_broadcastable(n=n, m=m, delta=delta, choices=choices, **values)
    if halved and np.any(np.minimum(m, n - m) < 2):
        raise ValueError("m must be in [2, n − 2]")
    for name, rows in (("errors_1", m), ("errors_2", n - m)):
        if np.any(values.get(name, 0) > rows):
            raise ValueError(f"{name} must be at most the number of rows in its half")
    if "p_minus" in values and np.any(values["p_minus"] > (values["errors_1"] + values["errors_2"]) / n + 1e-9):
        raise ValueError("p_minus must be at most (errors_1 + errors_2)/n, the rate at which the other half's fit errs")

    terms, reason = record.compute(values, n, m, delta, check("constants", constants), choices)
    if np.any(reason != ""):
        raise ValueError(f"{key} does not apply at this n and m: it {max(np.ravel(reason))}")
    return scalar_or_array(terms.value)
