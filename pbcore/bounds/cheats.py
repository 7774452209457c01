"""Two tempting mistakes, for the coverage lab. They are not bounds, and are not in the table."""

from pbcore.arrays import Values
from pbcore.bounds.kl import maurer
from pbcore.bounds.record import Bound
from pbcore.bounds.terms import Terms, added


def risk_alone(risk: Values) -> Terms:
    return added(risk=risk)


def peeking_prior(n: Values, delta: Values, risk: Values) -> Terms:
    """Maurer's bound with the prior centred on the fit to the same rows, so that KL is 0."""
    return maurer(n, delta, risk, 0.0)


CHEATS: dict[str, Bound] = {}
Bound("Cheat: empirical risk", "cheat")(risk_alone, CHEATS)
Bound("Cheat: peeking prior", "cheat")(peeking_prior, CHEATS)
