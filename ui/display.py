"""Put results on the page: the computing with its progress, the sentence, the chart and its download."""

import inspect
import json
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NoReturn

import pandas as pd
import streamlit as st

from ui import plotly_figure, server, state
from ui.marks import Chart
from ui.palette import INK, PAPER
from ui.text import asset, literal

_PROGRESS_AFTER_SECONDS = 0.5
_HEAD_START_SECONDS = 0.07


@dataclass(frozen=True)
class Result:
    """A table, with the public pbcore call that made it."""

    frame: pd.DataFrame
    function: Callable[..., pd.DataFrame]
    arguments: dict[str, Any]


def stop(message: str, show_as: Callable[[str], object] = st.info) -> NoReturn:
    """End the page early, with the reason, and with its link intact."""
    show_as(message)
    state.flush()
    st.stop()


def compute(function: Callable[..., pd.DataFrame], **arguments: Any) -> Result:
    """Call pbcore. Long work shows progress, and gives way when a control moves."""
    bar, started = st.empty(), time.monotonic()

    def progress(share: float) -> None:
        # Streamlit stops a stale run only when it touches an element or the session.
        if time.monotonic() - started > _PROGRESS_AFTER_SECONDS:
            state.flush()
            bar.progress(min(share, 1.0), "Computing. Move a control to start afresh.")
        else:
            st.session_state.get("visitor")

    extra = {"progress": progress} if "progress" in inspect.signature(function).parameters else {}
    try:
        frame = function(**arguments, **extra)
    except ValueError as error:
        stop(f"These settings cannot be computed: {literal(error)}", st.error)
    if time.monotonic() - started > _PROGRESS_AFTER_SECONDS:
        bar.empty()
    return Result(frame, function, arguments)


def sentence(text: str) -> None:
    """What to notice. Its box has a fixed height, so that the chart below holds still."""
    st.container(key="sentence").markdown(text)


def show(result: Result, chart: Chart, name: str, on_click: Callable[[float, float], None] | None = None) -> None:
    """Draw a chart of `result`. `name` identifies it on the page, and names its downloads."""
    # st.plotly_chart remounts on each change, which blinks and loses the zoom.
    mount = st.components.v2.component("pb_chart", js=asset("chart.js"), isolate_styles=False)
    figure = plotly_figure.figure(chart)
    data = {
        "figure": json.dumps(figure, allow_nan=False, separators=(",", ":")),
        "config": plotly_figure.CONFIG,
        "description": f"{chart.y.title} against {chart.x.title}",
        "height": figure["layout"]["height"],
        "clickable": on_click is not None,
        "script": server.address("plotly.min.js"),
        "ink": INK,
        "paper": PAPER,
    }
    with st.container(key=f"figure_{name}"):
        clicked = mount(key=f"chart_{name}", data=data, on_clicked_change=lambda: None).get("clicked")
        if chart.legend == "right":
            # The browser redraws all that has arrived before it paints, so hold the rest of the page back.
            time.sleep(_HEAD_START_SECONDS)
        _download(result, name)
    if on_click and clicked:
        on_click(*clicked)


def side_by_side(*figures: tuple[Result, Chart, str]) -> None:
    for column, (result, chart, name) in zip(st.columns(len(figures)), figures, strict=True):
        with column:
            show(result, replace(chart, legend="below"), name)


def _download(result: Result, name: str) -> None:
    def csv() -> str:
        return result.frame.to_csv(index=False)

    st.download_button("CSV", csv, f"{name}.csv", "text/csv", on_click="ignore", key=f"export_{name}", size="small")


def notes(page: str, section: str) -> None:
    """The mathematics of a view, one click away. It is a section of the page's file in assets/notes."""
    panel = st.expander("Formulas and sources", key="formulas", on_change="rerun")
    if panel.open:
        panel.markdown(note(page, section))


def note(page: str, section: str) -> str:
    return asset(f"notes/{page}.md").split(f"## {section}\n")[1].split("\n## ")[0]


def table(result: Result, shown: pd.DataFrame, name: str) -> None:
    """Show `result` as a table. Unlike st.table, a data frame reads no Markdown in its cells."""
    st.dataframe(shown, hide_index=True, height="content" if len(shown) <= 25 else "auto", placeholder="", key=name)
    _download(result, name)
