"""What the sources say of their figures, checked against the recomputed curves."""

from collections.abc import Callable
from typing import Any, TypeAlias

import pandas as pd

Claim: TypeAlias = tuple[str, Callable[[pd.DataFrame], "pd.Series[bool]"]]
"""Words, and where they hold in a table with one row for each (d, n) and one column for each quantity."""


def _largest_n(curves: Any) -> Any:
    return curves.groupby("d").tail(1)


def _ours_below(*keys: str) -> Callable[[pd.DataFrame], "pd.Series[bool]"]:
    return lambda curves: curves["unexpected_bernstein"] < curves[list(keys)].min(axis=1)


def _maurers_lead_shrinks(curves: pd.DataFrame) -> "pd.Series[bool]":
    lead = (curves["unexpected_bernstein"] - curves["maurer_informed"]).groupby("d")
    return lead.first() > lead.last()


_INFORMED: list[Claim] = [
    (
        "The un-expected Bernstein bound beats informed TS and Catoni",
        _ours_below("tolstikhin_seldin_informed", "catoni_informed"),
    ),
    ("Informed Maurer is tighter still", lambda c: c["maurer_informed"] < c["unexpected_bernstein"]),
    ("Its lead is larger at the smallest n than at the largest", _maurers_lead_shrinks),
]
_CLAIMS: dict[str, list[Claim]] = {
    "figure1": [
        (
            "At the largest n, the un-expected Bernstein bound is the tightest",
            lambda c: _ours_below("maurer", "tolstikhin_seldin", "catoni")(_largest_n(c)),
        ),
        ("Vₙ is small there: under half the empirical risk", lambda c: _largest_n(c["v"] / c["risk"]) < 0.5),
        (
            "V′ₙ is there within a tenth of the empirical risk",
            lambda c: abs(_largest_n(c["v_prime"] / c["risk"]) - 1) < 0.1,
        ),
    ],
    "figure3": [("The informed prior tightens Maurer's bound", lambda c: c["maurer_informed"] < c["maurer"])],
    "regression_curves": [
        (
            "At the largest n, Tolstikhin–Seldin beats PAC-Bayes-kl",
            lambda c: _largest_n(c)["tolstikhin_seldin"] < _largest_n(c)["maurer"],
        )
    ],
}


def checked(result: str, frame: pd.DataFrame) -> list[str]:
    curves = frame.pivot(index=["d", "n"], columns="quantity", values="computed")
    verdicts = [(words, test(curves)) for words, test in _CLAIMS.get(result, _INFORMED)]
    return [f"{words}: **true in {holds.sum()} of {len(holds)}** cases." for words, holds in verdicts]
