"""Bounds: statistics in, numbers out."""

from pbcore.bounds.record import POSTERIOR, Bound
from pbcore.bounds.statistics import STATISTICS
from pbcore.bounds.table import BOUNDS
from pbcore.bounds.terms import Terms

__all__ = ["BOUNDS", "POSTERIOR", "STATISTICS", "Bound", "Terms"]
