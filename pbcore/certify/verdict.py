"""A certificate beside its baseline, and both in words."""

from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_HALF_EVEN, Context, Decimal

import numpy as np

from pbcore.arrays import Array


@dataclass(frozen=True, kw_only=True, repr=False)
class Verdict:
    value: float
    """The bound on the error rate, or on the mean capped error in the target's units."""
    baseline: float
    """The same loss on all the given rows, for always answering the commonest class or the median."""
    baseline_answer: str
    delta: float
    cap: float | None
    """None for classification."""
    rows_scored: int
    subject: str
    """What is certified, such as "this forest"."""
    population: str = "new rows"

    @property
    def beats_baseline(self) -> bool:
        return self.value < self.baseline

    @property
    def comparison(self) -> str:
        if self.cap is None:
            return f"always answering {self.baseline_answer} errs on {rounded(100 * self.baseline)}% of these rows"
        return f"always answering {self.baseline_answer} errs by {rounded(self.baseline)} on average on these rows"

    @property
    def sentence(self) -> str:
        """The guarantee, with its number rounded up. If the baseline is not beaten, that comes first."""
        rest = f"{100 * (1 - self.delta):.12g}%" if self.delta >= 1e-10 else f"1 − {self.delta:g}"
        if self.value >= (self.cap or 1):
            claim = "These rows certify nothing: the bound is vacuous."
        elif self.cap is None:
            percent = rounded(100 * self.value, 3 if self.value >= 0.1 else 2, up=True)
            claim = f"With probability {rest}, {self.subject} errs on at most {percent}% of {self.population}."
        else:
            claim = (
                f"With probability {rest}, {self.subject}'s mean absolute error on {self.population} is at most "
                f"{rounded(self.value, up=True)} in the target's units, with each error capped at {self.cap:,.15g}."
            )
        return claim if self.beats_baseline else f"The baseline is not beaten: {self.comparison}. {claim}"

    def __repr__(self) -> str:
        return self.sentence + f" For comparison, {self.comparison}." * self.beats_baseline


def rounded(value: float, digits: int = 3, up: bool = False) -> str:
    return f"{significant(value, digits, up):,.15g}"


def significant(value: float, digits: int, up: bool) -> float:
    return float(Context(digits, ROUND_CEILING if up else ROUND_HALF_EVEN).plus(Decimal(repr(float(value)))))


def capped_errors(predictions: Array | float, y: Array, cap: float) -> Array:
    """A prediction that is no number counts as the cap."""
    return np.fmin(np.abs(predictions - y), cap)


def median_baseline(y: Array, cap: float) -> tuple[float, str]:
    median = float(np.median(y))
    return float(capped_errors(median, y, cap).mean()), f"the median, {median:,.6g},"


def commonest_baseline(counts: dict[object, int]) -> tuple[float, str]:
    commonest, rows = max(counts, key=counts.__getitem__), sum(counts.values())
    return (rows - counts[commonest]) / rows, f'"{commonest!s:.60}"'
