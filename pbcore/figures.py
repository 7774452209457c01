"""The table behind each of the dashboard's charts. Arguments are by keyword, and default as on the dashboard."""

from pbcore.experiments.moments import (
    coefficients,
    distribution,
    moments,
    tangent_picture,
    tightness_map,
    two_point_moment,
)
from pbcore.experiments.ratios import fitted_ratio, ratio_map, tightest_map
from pbcore.experiments.regression import regression_curves
from pbcore.experiments.reproduce import reproduce
from pbcore.experiments.scalar_bounds import scalar_bounds

__all__ = [
    "coefficients",
    "distribution",
    "fitted_ratio",
    "moments",
    "ratio_map",
    "regression_curves",
    "reproduce",
    "scalar_bounds",
    "tangent_picture",
    "tightest_map",
    "tightness_map",
    "two_point_moment",
]
