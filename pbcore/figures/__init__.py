"""The table behind each of the dashboard's charts. Arguments are by keyword, and named as in links."""

from pbcore.certify.table import certify, tightest, tightest_classifier, tightest_on_fold
from pbcore.figures.dissection import form_one, sweep_along, terms
from pbcore.figures.inequalities import (
    coefficients,
    distribution,
    moments,
    tangent_picture,
    tightness_map,
    two_point_moment,
)
from pbcore.figures.proofs import (
    bernstein_cases,
    donsker_varadhan,
    esi_moments,
    esi_tail,
    eta_grid,
    kl_inversion,
    t_grid,
)
from pbcore.figures.rates import fast_rates, gap_slopes, lemma2
from pbcore.figures.ratios import fitted_ratio, ratio_map, tightest_map
from pbcore.figures.repairs import lemma4_counterexample, repair_cost, theorem3_counterexample
from pbcore.figures.samples import anatomy, coverage, failure_rates
from pbcore.figures.scalars import scalar_bounds
from pbcore.figures.sources import reproduce
from pbcore.figures.sweeps import regression_curves

__all__ = [
    "anatomy",
    "bernstein_cases",
    "certify",
    "coefficients",
    "coverage",
    "distribution",
    "donsker_varadhan",
    "esi_moments",
    "esi_tail",
    "eta_grid",
    "failure_rates",
    "fast_rates",
    "fitted_ratio",
    "form_one",
    "gap_slopes",
    "kl_inversion",
    "lemma2",
    "lemma4_counterexample",
    "moments",
    "ratio_map",
    "regression_curves",
    "repair_cost",
    "reproduce",
    "scalar_bounds",
    "sweep_along",
    "t_grid",
    "tangent_picture",
    "terms",
    "theorem3_counterexample",
    "tightest",
    "tightest_classifier",
    "tightest_map",
    "tightest_on_fold",
    "tightness_map",
    "two_point_moment",
]
