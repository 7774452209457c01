"""A chart as a Plotly figure. Plain dicts cost a tenth of graph_objects, and a test validates them."""

from collections.abc import Mapping
from html import escape
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ui.marks import Axis, Band, Bars, Chart, Heatmap, Label, Line, Mark, Points, Region, Rule
from ui.palette import GREY, INK, PAPER
from ui.text import number

Json: TypeAlias = dict[str, Any]
CONFIG = {"displaylogo": False, "showSendToCloud": False, "modeBarButtonsToRemove": ["select2d", "lasso2d", "toImage"]}
_GRID = "rgba(138, 141, 150, 0.22)"


def figure(chart: Chart) -> Json:
    traces = [trace for mark in chart.marks for trace in _traces(mark)]
    has_bar = any(trace.get("showscale") for trace in traces)
    below = chart.legend == "below"
    legend = {"x": 1.2 if has_bar else 1.01, "y": 1, "orientation": "h" if below else "v"}
    if any(isinstance(mark, Points) and np.isscalar(mark.size) and np.less(mark.size, 6) for mark in chart.marks):
        legend["itemsizing"] = "constant"
    layout: Json = {
        "height": 400,
        "title": {"text": _text(chart.title), "x": 0.5, "xref": "paper", "font": {"size": 15}},
        "xaxis": _axis(chart.x),
        "yaxis": _axis(chart.y) | ({"scaleanchor": "x", "constrain": "domain"} if chart.square else {}),
        "shapes": [shape for mark in chart.marks for shape in _shapes(mark, chart)],
        "annotations": [_annotation(mark, chart) for mark in chart.marks if isinstance(mark, Label)],
        "font": {"color": INK, "size": 14},
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        # Fixed margins keep the plot still when the legend or the tick labels change.
        "margin": {
            "l": 76 if chart.y.title else 24 + 6 * max(map(len, (chart.y.ticks or {0: ""}).values())),
            "r": (110 if has_bar else 20) if below else 270,
            "t": 32,
            "b": 52,
            "autoexpand": False,
        },
        "legend": legend | {"yanchor": "top", "tracegroupgap": 0, "itemwidth": 40, "font": {"size": 13}},
        "showlegend": True,
        "barmode": "overlay",
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": PAPER, "font": {"color": INK}},
        "modebar": {"bgcolor": PAPER, "color": GREY, "activecolor": INK},
        "uirevision": "kept",
    }
    if chart.square:
        layout["xaxis"]["constrain"] = "domain"
    return {"data": traces, "layout": layout}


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
    return layout | _ticks(axis.ticks or log_ticks(axis))


def _ticks(ticks: Mapping[float, str] | None) -> Json:
    return {"tickvals": _numbers(list(ticks)), "ticktext": list(map(_text, ticks.values()))} if ticks else {}


def log_ticks(axis: Axis) -> dict[float, str]:
    """Ticks with their full values: Plotly's own label 0.2 and 200 alike as a bare "2"."""
    if not (axis.log and axis.range):
        return {}
    low, high = np.log10(axis.range)
    digits = (1, 1.5, 2, 3, 4, 6, 8) if high - low < 1.5 else (1, 3) if high - low < 4 else (1,)
    powers = range(int(np.floor(low)), int(np.ceil(high)) + 1, 1 + int(high - low) // 9)
    ticks = (float(f"{digit}e{power}") for power in powers for digit in digits)
    return {tick: number(tick) for tick in ticks}


def _traces(mark: Mark) -> list[Json]:
    match mark:
        case Line(name=name, style=style):
            hover = "%{fullData.name}<br>%{x:,.6~g}: <b>%{y:.4~g}</b>" + ("<br>%{text}" if mark.notes else "")
            trace = _scatter(name, mark.x, mark.y) | {
                "uid": mark.key or _uid(name),
                "meta": mark.key,
                "mode": "lines+markers" if style.marker else "lines",
                "line": {"color": style.colour, "dash": style.dash, "width": mark.width},
                "marker": {"symbol": style.marker or "circle", "size": 7},
                "text": [_text(note) for note in mark.notes or ()],
                "hovertemplate": f"{hover}<extra></extra>",
            }
            return [trace]
        case Points(name=name, style=style, owner=owner):
            trace = _scatter(name, mark.x, mark.y) | {
                "mode": "markers",
                "marker": {
                    "color": style.colour,
                    "symbol": style.marker,
                    "size": _numbers(mark.size),
                    "line": {"width": 1.5 * ("open" in str(style.marker))},
                    "opacity": 1,
                },
                "legendgroup": owner or name,
                "showlegend": not owner,
                "cliponaxis": not owner,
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
                "opacity": 0.85 if mark.solid else 0.14,
                "showlegend": mark.solid,
                "hoverinfo": "name" if mark.solid else "skip",
            }
            return [trace]
        case Bars(name=name):
            bars = {"type": "bar", "width": mark.width, "marker": {"color": mark.colour}, "opacity": 0.8}
            return [_scatter(name, mark.x, mark.y) | bars]
        case Heatmap(name=name, colours=colours):
            trace = {
                "type": "heatmap",
                "name": _text(name),
                "x": _numbers(mark.x),
                "y": _numbers(mark.y),
                "z": _numbers(np.round(np.asarray(mark.z, dtype=float), 4)),
                "zmin": mark.limits[0],
                "zmax": mark.limits[1],
                "colorscale": [[i / (len(colours) - 1), colour] for i, colour in enumerate(colours)],
                "showscale": bool(mark.ticks),
                "colorbar": {"thickness": 14, "outlinewidth": 0, "tickfont": {"size": 12}} | _ticks(mark.ticks),
                "hoverongaps": False,
                "hovertemplate": "%{x:.4~g}, %{y:.4~g}<br>%{fullData.name}: <b>%{z}</b><extra></extra>",
            }
            if mark.cells:
                text = [[_text(cell).replace("\n", "<br>") for cell in row] for row in mark.cells]
                trace |= {"text": text, "texttemplate": "%{text}", "hovertemplate": "%{text}<extra></extra>"}
                trace |= {"textfont": {"size": 12, "color": "black"}, "xgap": 2, "ygap": 2}
            return [trace]
    return []


def _uid(name: str) -> str:
    """Plotly puts a trace's uid into CSS selectors."""
    return "t" + name.encode().hex()


def _scatter(name: str, x: ArrayLike, y: ArrayLike) -> Json:
    return {"type": "scatter", "name": _text(name), "legendgroup": name, "x": _numbers(x), "y": _numbers(y)}


def _shapes(mark: Mark, chart: Chart) -> list[Json]:
    if not isinstance(mark, Region | Rule):
        return []
    label: Json = {"text": _text(mark.label), "font": {"size": 13, "color": INK}}
    low, high = getattr(chart, mark.axis).range or (-np.inf, np.inf)
    if isinstance(mark, Region):
        start, end = max(mark.start, low), min(mark.end, high)
        look = {"type": "rect", "fillcolor": "rgba(138, 141, 150, 0.18)", "line": {"width": 0}, "layer": "below"}
        label["textposition"] = "top right"
    else:
        start, end = max(mark.at, low), min(mark.at, high)
        look = {"type": "line", "line": {"width": 1.5, "dash": "dot", "color": GREY}}
        label |= {"textposition": "end", "textangle": 0, "padding": 4}
        label |= {"xanchor": "right", "yanchor": "top"}
    along, across = mark.axis, "y" if mark.axis == "x" else "x"
    place = {f"{along}0": start, f"{along}1": end, f"{across}ref": "paper", f"{across}0": 0, f"{across}1": 1}
    return [look | place | {"label": label}] if start <= end else []


def _annotation(label: Label, chart: Chart) -> Json:
    x, y = (float(np.log10(at) if axis.log else at) for at, axis in ((label.x, chart.x), (label.y, chart.y)))
    return {"text": _text(label.text), "x": x, "y": y, "showarrow": False}
