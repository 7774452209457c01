"""The table behind each of the dashboard's charts. Arguments are by keyword, and default as on the dashboard."""

from pbcore.certify.table import certify, tightest, tightest_classifier, tightest_on_fold
from pbcore.experiments.anatomy import anatomy
from pbcore.experiments.counterexamples import lemma4_counterexample, theorem3_counterexample
from pbcore.experiments.coverage import coverage, failure_rates
from pbcore.experiments.dissection import form_one, gap_slopes, kl_inversion, lemma2, repair_cost, sweep_along, terms
from pbcore.experiments.fast_rates import fast_rates
from pbcore.experiments.moments import (
    coefficients,
    distribution,
    moments,
    tangent_picture,
    tightness_map,
    two_point_moment,
)
from pbcore.experiments.proofs import bernstein_cases, donsker_varadhan, esi_moments, esi_tail, eta_grid, t_grid
from pbcore.experiments.ratios import fitted_ratio, ratio_map, tightest_map
from pbcore.experiments.regression import regression_curves
from pbcore.experiments.reproduce import reproduce
from pbcore.experiments.scalar_bounds import scalar_bounds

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
