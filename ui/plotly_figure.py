"""A chart as a Plotly figure. Plain dicts cost a tenth of graph_objects, and a test validates them."""

from html import escape
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ui.marks import Axis, Band, Chart, Line, Mark, Points, Region
from ui.palette import GREY, INK, PAPER
from ui.text import number

Json: TypeAlias = dict[str, Any]
CONFIG = {"displaylogo": False, "showSendToCloud": False, "modeBarButtonsToRemove": ["select2d", "lasso2d"]}
_GRID = "rgba(138, 141, 150, 0.22)"


def figure(chart: Chart) -> Json:
    regions = [mark for mark in chart.marks if isinstance(mark, Region)]
    layout = {
        "height": chart.height,
        "xaxis": _axis(chart.x),
        "yaxis": _axis(chart.y),
        "shapes": [shape for region in regions for shape in _region(region, getattr(chart, region.axis))],
        "font": {"color": INK, "size": 14},
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        # Fixed margins keep the plot still when the legend or the tick labels change.
        "margin": {"l": 72, "r": 270, "t": 24, "b": 52, "autoexpand": False},
        "legend": {"x": 1.01, "y": 1, "yanchor": "top", "tracegroupgap": 0, "itemwidth": 40, "font": {"size": 13}},
        "showlegend": True,
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": PAPER, "font": {"color": INK}},
        "modebar": {"bgcolor": PAPER, "color": GREY, "activecolor": INK},
        "uirevision": "kept",
    }
    return {"data": [trace for mark in chart.marks for trace in _traces(mark)], "layout": layout}


def _text(text: str) -> str:
    return escape(text, quote=False)


def _numbers(values: ArrayLike) -> list[Any]:
    array = np.asarray(values, dtype=float)
    return np.where(np.isfinite(array), array.astype(object), None).tolist()  # type: ignore[call-overload]


def _axis(axis: Axis) -> Json:
    layout: Json = {
        "title": {"text": _text(axis.title), "standoff": 8},
        "type": "log" if axis.log else "linear",
        "gridcolor": _GRID,
        "linecolor": GREY,
        "zeroline": False,
        "exponentformat": "power",
        "minexponent": 5,
        "separatethousands": True,
        # A zoom is kept until the axis itself is changed.
        "uirevision": repr(axis),
    }
    if axis.range:
        layout["range"] = _numbers(np.log10(axis.range) if axis.log else axis.range)
    if axis.range and axis.log and (ticks := log_ticks(*axis.range)):
        layout |= {"tickvals": ticks, "ticktext": [number(tick) for tick in ticks]}
    return layout


def log_ticks(low: float, high: float) -> list[float]:
    """Ticks with their full values: Plotly's own label 0.2 and 200 alike as a bare "2"."""
    decades = np.log10(high / low)
    digits = (1, 1.5, 2, 3, 4, 6, 8) if decades < 1.5 else (1, 2, 5) if decades < 4 else ()
    powers = range(int(np.floor(np.log10(low))), int(np.ceil(np.log10(high))) + 1)
    return [float(f"{digit}e{power}") for power in powers for digit in digits]


def _traces(mark: Mark) -> list[Json]:
    match mark:
        case Line(name=name, style=style):
            hover = "%{fullData.name}<br>%{x:,.6~g}: <b>%{y:.4~g}</b>" + ("<br>%{text}" if mark.notes else "")
            trace = _scatter(name, mark.x, mark.y) | {
                "uid": mark.key or _uid(name),
                "meta": mark.key,
                "mode": "lines+markers" if style.marker else "lines",
                "line": {"color": style.colour, "dash": style.dash, "width": 2.5},
                "marker": {"symbol": style.marker or "circle", "size": 7},
                "text": [_text(note) for note in mark.notes or ()],
                "hovertemplate": f"{hover}<extra></extra>",
            }
            return [trace]
        case Points(name=name, style=style, owner=owner):
            trace = _scatter(name, mark.x, mark.y) | {
                "mode": "markers",
                "marker": {"color": style.colour, "symbol": style.marker, "size": mark.size},
                "legendgroup": owner or name,
                "showlegend": not owner,
                "cliponaxis": False,
                "hovertemplate": "%{fullData.name}<br>%{x:,.4~g}, %{y:.4~g}<extra></extra>",
            }
            return [trace | {"uid": _uid(f"points {name}")}]
        case Band(owner=owner):
            x, low, high = np.broadcast_arrays(mark.x, mark.low, mark.high)
            known = np.isfinite(low + high)
            trace = _scatter(owner, np.r_[x[known], x[known][::-1]], np.r_[high[known], low[known][::-1]]) | {
                "uid": _uid(f"band {owner}"),
                "mode": "none",
                "fill": "toself",
                "fillcolor": mark.colour,
                "opacity": 0.14,
                "showlegend": False,
                "hoverinfo": "skip",
            }
            return [trace]
    return []


def _uid(name: str) -> str:
    """Plotly puts a trace's uid into CSS selectors."""
    return "t" + name.encode().hex()


def _scatter(name: str, x: ArrayLike, y: ArrayLike) -> Json:
    return {"type": "scatter", "name": _text(name), "legendgroup": name, "x": _numbers(x), "y": _numbers(y)}


def _region(region: Region, axis: Axis) -> list[Json]:
    low, high = axis.range or (region.start, region.end)
    start, end = max(region.start, low), min(region.end, high)
    along, across = region.axis, "y" if region.axis == "x" else "x"
    shape = {
        "type": "rect",
        f"{along}0": start,
        f"{along}1": end,
        f"{across}ref": "paper",
        f"{across}0": 0,
        f"{across}1": 1,
        "fillcolor": "rgba(138, 141, 150, 0.18)",
        "line": {"width": 0},
        "layer": "below",
        "label": {"text": _text(region.label), "textposition": "top right", "font": {"size": 13, "color": INK}},
    }
    return [shape] if start < end else []
