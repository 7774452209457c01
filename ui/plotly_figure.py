"""A chart as a Plotly figure. Plain dicts cost a tenth of graph_objects, and a test validates them."""

import json
from collections.abc import Mapping
from dataclasses import replace
from html import escape
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import isotonic_regression

from ui.marks import Axis, Band, Bars, Chart, Heatmap, Label, Line, Mark, Points, Region, Rule
from ui.palette import FAINT, GREY, INK, PAPER

Json: TypeAlias = dict[str, Any]
CONFIG = {"displaylogo": False, "showSendToCloud": False, "modeBarButtonsToRemove": ["select2d", "lasso2d", "toImage"]}
_GRID = "rgba(138, 141, 150, 0.22)"
_MARGIN = {"l": 76, "r": 270, "t": 32, "b": 52}
_HEIGHT = 400
_LARGE, _LARGE_HEIGHT = 1.4, 460


def description(chart: Chart) -> str:
    names = ", ".join(mark.entry for mark in chart.marks if mark.entry)
    return f"{chart.y.title or 'Each row'} against {chart.x.title}" + (f": {names}" if names else "")


def payload(chart: Chart) -> Json:
    """What assets/chart.js draws."""

    def dumped(chart: Chart) -> str:
        return json.dumps(figure(chart), allow_nan=False, separators=(",", ":"))

    frames = [
        {"label": label, "value": value, "figure": dumped(replace(shown, large=chart.large))}
        for label, value, shown in chart.frames
    ]
    look = {"config": CONFIG, "height": _HEIGHT, "ink": INK, "paper": PAPER, "description": description(chart)}
    return {"figure": dumped(chart), "frames": frames, "frame": chart.frame} | look


def figure(chart: Chart) -> Json:
    zoom, below = _LARGE if chart.large else 1, chart.legend == "below"
    labels = _end_labels(chart) if chart.large and not below else {}
    traces = [
        trace | ({"showlegend": False} if mark.entry in labels else {})
        for mark in chart.marks
        for trace in _traces(mark, zoom)
    ]
    has_bar = any(trace.get("showscale") for trace in traces)
    legend: Json = {"x": 1.2 if has_bar else 1.01, "y": 1, "orientation": "h" if below or labels else "v"}
    if any(isinstance(mark, Points) and np.isscalar(mark.size) and np.less(mark.size, 6) for mark in chart.marks):
        legend["itemsizing"] = "constant"
    margin = _MARGIN | ({"r": 110 if has_bar else 20} if below else {"r": 230} if labels else {})
    if not chart.y.title:
        margin["l"] = 24 + 6 * max(map(len, chart.y.labelled_ticks().values()), default=0)
    layout: Json = {
        "height": _LARGE_HEIGHT if chart.large and not below else _HEIGHT,
        "title": {"text": _text(chart.title), "x": 0.5, "xref": "paper", "font": {"size": 15 * zoom**0.5}},
        "xaxis": _axis(chart.x),
        "yaxis": _axis(chart.y) | ({"scaleanchor": "x", "constrain": "domain"} if chart.square else {}),
        "shapes": [shape for mark in chart.marks for shape in _shapes(mark, chart, zoom)],
        "annotations": [
            *(_annotation(mark, chart) for mark in chart.marks if isinstance(mark, Label)),
            *labels.values(),
        ],
        "font": {"color": INK, "size": 14 * zoom},
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        # Fixed margins keep the plot still when the legend or the tick labels change.
        "margin": {side: size * (1 if side == "t" else zoom) for side, size in margin.items()} | {"autoexpand": False},
        "legend": legend | {"yanchor": "top", "tracegroupgap": 0, "itemwidth": 40, "font": {"size": 13 * zoom}},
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


def _end_labels(chart: Chart) -> dict[str, Json]:
    """Each line's name beside its right end, moved apart from the others and tied to it by a leader."""
    if not chart.y.range:
        return {}
    scale: Any = np.log10 if chart.y.log else np.asarray
    (low, high), ends = chart.y.range, []
    for line in (mark for mark in chart.marks if isinstance(mark, Line) and mark.entry):
        if (known := np.asarray(line.y, dtype=float)[np.isfinite(line.y)]).size:
            ends.append((float((scale(np.clip(known[-1], low, high)) - scale(low)) / (scale(high) - scale(low))), line))
    ends.sort(key=lambda end: end[0])
    pixels = _LARGE_HEIGHT - _MARGIN["t"] - _LARGE * _MARGIN["b"]
    spacing = min(25 / pixels, 1 / max(len(ends), 1))
    steps = spacing * np.arange(len(ends))
    # The nearest heights that are a spacing apart are an isotonic regression.
    places = np.clip(isotonic_regression([at for at, _ in ends] - steps).x, 0, 1 - steps[-1]) + steps if ends else []
    return {
        line.name: {
            "text": _text(line.name), "font": {"size": min(20, spacing * pixels, 680 / len(line.name))},
            "xref": "paper", "x": 1, "yref": "paper", "y": at, "xanchor": "left", "ax": 26, "ay": (at - place) * pixels,
            "arrowcolor": line.style.colour, "arrowwidth": 3, "arrowhead": 0,
        }
        for (at, line), place in zip(ends, places, strict=True)
    }  # fmt: skip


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
    return layout | _ticks(axis.labelled_ticks())


def _ticks(ticks: Mapping[float, str] | None) -> Json:
    return {"tickvals": _numbers(list(ticks)), "ticktext": list(map(_text, ticks.values()))} if ticks else {}


def _traces(mark: Mark, zoom: float) -> list[Json]:
    match mark:
        case Line(name=name, style=style):
            hover = "%{fullData.name}<br>%{x:,.6~g}: <b>%{y:.4~g}</b>" + ("<br>%{text}" if mark.notes else "")
            trace = _scatter(name, mark.x, mark.y) | {
                "uid": mark.key or _uid(name),
                "meta": mark.key,
                "mode": "lines+markers" if style.marker else "lines",
                "line": {"color": style.colour, "dash": style.dash, "width": mark.width * zoom**2},
                "marker": {"symbol": style.marker or "circle", "size": 7 * zoom},
                "opacity": FAINT if mark.faint else 1,
                "showlegend": not mark.faint,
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
                    "size": _numbers(np.multiply(mark.size, zoom)),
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
                "fillpattern": {"shape": mark.pattern, "bgcolor": mark.colour, "fgcolor": PAPER, "solidity": 0.15},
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
                "colorbar": {"thickness": 14, "outlinewidth": 0, "tickfont": {"size": 12 * zoom}} | _ticks(mark.ticks),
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


def _shapes(mark: Mark, chart: Chart, zoom: float) -> list[Json]:
    if not isinstance(mark, Region | Rule):
        return []
    label: Json = {"text": _text(mark.label), "font": {"size": 13 * zoom, "color": INK}}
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
