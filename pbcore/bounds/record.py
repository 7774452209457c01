"""The record that describes a bound, and calls its formula."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pbcore.arrays import Values
from pbcore.bounds.statistics import STATISTICS
from pbcore.bounds.terms import Terms

POSTERIOR = "the posterior's randomised predictor"


@dataclass(frozen=True)
class Bound:
    """A formula's parameter names say what it needs: statistics, and any of the following.

    n, m         the rows in all, and in the first half
    delta        δ divided by the number of posteriors to choose from
    whole_delta  δ itself, for the parts that no posterior enters
    repaired     whether to use the repaired constants
    """

    formula: Callable[..., Terms]
    label: str
    family: str
    latex: str
    source: str
    assumptions: str
    split_rule: str
    """How the value is divided into terms."""
    zero_one_only: bool = False
    online: bool = False
    """Whether its Vₙ and V′ₙ are taken against online estimators."""
    certifies: str = POSTERIOR
    obstacle: Callable[..., Values] | None = None
    """Why the formula does not apply at these sizes, or "" where it does."""

    @property
    def key(self) -> str:
        return self.formula.__name__

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        return tuple(inspect.signature(self.formula).parameters)

    @property
    def needs(self) -> tuple[str, ...]:
        return tuple(name for name in self.parameters if name in STATISTICS)

    @property
    def has_repair(self) -> bool:
        return "repaired" in self.parameters

    def compute(
        self, statistics: dict[str, Values], n: Values, m: Values, delta: Values, constants: str, choices: Values
    ) -> tuple[Terms, Values]:
        """The terms, and the reason wherever they do not apply."""
        setting: dict[str, Any] = {"n": n, "m": m, "delta": delta / choices, "repaired": constants == "repaired"}
        arguments = statistics | setting | {"whole_delta": delta}
        terms = self.formula(**{name: arguments[name] for name in self.parameters})
        return terms, self.obstacle(**setting) if self.obstacle else ""
