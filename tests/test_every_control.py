"""Every view at each end of each of its controls, and at seeded mixtures: no traceback, NaN or unexplained gap."""

import random
import re

import numpy as np
import pytest
from pbcore.settings.kinds import Choice, Choices, Span
from ui.marks import Line
from ui.settings import QUIET, SETTINGS

from tests import views
from ui import plotly_figure

# The heavy ends of these are covered by the benchmarks.
LIGHT = {"n_range": [(20, 20), (20, 300)], "n": [20, 2000], "runs": [1, 2], "d": [1, 40], "samples": [5, 100]}
EXPLAINED = re.compile("not drawn|no ratio|None of the chosen")


def positions(name):
    setting = SETTINGS[name]
    if name in LIGHT:
        return LIGHT[name]
    if isinstance(setting, Choices):
        return [(), tuple(setting.options)]
    if isinstance(setting, Choice):
        return [key for key in setting.options if key != "upload"]
    if isinstance(setting, Span):
        return [setting.default]
    return [setting.stops[0], setting.stops[-1]] if setting.stops else [setting.low, setting.high]


def run(page, query, charts):
    charts.clear()
    app = views.run(page, query)
    text = " ".join(element.value for kind in ("markdown", "caption", "info", "error") for element in app.get(kind))
    assert not app.warning, (query, app.warning[0].value)
    assert not re.search(r"\b(nan|inf|None)\b(?! of)", text), (query, text)
    for line in (mark for chart in charts for mark in chart.marks if isinstance(mark, Line)):
        gaps = ~np.isfinite(np.asarray(line.y, dtype=float)) & np.isfinite(np.asarray(line.x, dtype=float))
        assert not gaps.any() or EXPLAINED.search(text), (query, line.name)
    return app


@pytest.mark.parametrize(("page", "view"), views.VIEWS, ids=str)
def test_no_position_breaks_a_view(page, view, monkeypatch):
    charts, figure = [], plotly_figure.figure
    monkeypatch.setattr(plotly_figure, "figure", lambda chart: charts.append(chart) or figure(chart))
    base = {"runs": "2", "n_range": "20,300", "samples": "5"} | view
    used = run(page, base, charts).session_state["visitor"].on_page
    names = [name for name in used if name not in view and name not in set(QUIET) - {"present"}]
    rng = random.Random(0)
    singles = [{name: value} for name in names for value in rng.sample(positions(name), min(4, len(positions(name))))]
    mixtures = [{name: rng.choice(positions(name)) for name in names} for _ in range(4)]
    for change in singles + mixtures:
        run(page, base | {name: SETTINGS[name].format(value) for name, value in change.items()}, charts)
