"""The statistics that formulas take, by the names that `pbcore.bound` accepts."""

from typing import NamedTuple


class Statistic(NamedTuple):
    meaning: str
    high: float
    """The largest possible value. The smallest is 0."""


_LARGEST = 1e300

STATISTICS = {
    "risk": Statistic("the posterior's empirical risk L", 1),
    "kl": Statistic("the KL divergence from the uninformed prior", _LARGEST),
    "comp": Statistic("COMP, the KL divergences from the two informed priors", _LARGEST),
    "v": Statistic("Vₙ, the mean squared difference from the other half's fit's loss", 1),
    "v_prime": Statistic("V′ₙ, the mean squared loss of the other half's fit", 1),
    "variance": Statistic("the posterior's expected empirical variance", 0.5),
    "true_variance": Statistic("the true variance of the loss, known only for synthetic classification", 0.25),
    "risk_2": Statistic("the posterior's empirical risk on the second half", 1),
    "variance_2": Statistic("the expected empirical variance on the second half", 0.5),
    "kl_1": Statistic("the KL divergence from the first half's informed prior", _LARGEST),
    "g_1": Statistic("the variance of the biased loss on the first half", 1),
    "g_2": Statistic("the variance of the biased loss on the second half", 1),
    "g": Statistic("Gₙ, the two halves' variances of the biased loss", 2),
    "g_prime": Statistic("G′ₙ, the two halves' variances of the other half's fit's loss", 0.5),
    "p_plus": Statistic("how often the posterior errs where the other half's fit does not", 1),
    "p_minus": Statistic("how often the other half's fit errs where the posterior does not", 1),
    "errors_1": Statistic("the errors that the second half's fit makes on the first half", _LARGEST),
    "errors_2": Statistic("the errors that the first half's fit makes on the second half", _LARGEST),
}
