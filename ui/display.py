"""Put results on the page: the computing with its progress, the sentence, the chart and its download."""

import inspect
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, NoReturn

import pandas as pd
import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route

from ui import plotly_figure, state
from ui.marks import Chart
from ui.palette import INK, PAPER
from ui.text import asset, literal

_PROGRESS_AFTER_SECONDS = 0.5
_HEAD_START_SECONDS = 0.07


def _plotly_address() -> str:
    return "/" + f"{st.get_option('server.baseUrlPath').strip('/')}/plotly.min.js".lstrip("/")


def plotly_route() -> Route:
    """Serve the script that ships with Plotly, so that no page needs the network."""

    def serve(_: Request) -> FileResponse:
        return FileResponse(str(files("plotly") / "package_data" / "plotly.min.js"), media_type="text/javascript")

    return Route(_plotly_address(), serve)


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


def show(chart: Chart, key: str) -> None:
    # st.plotly_chart remounts on each change, which blinks and loses the zoom.
    mount = st.components.v2.component("pb_chart", js=asset("chart.js"), isolate_styles=False)
    data = {
        "figure": json.dumps(plotly_figure.figure(chart), allow_nan=False, separators=(",", ":")),
        "config": plotly_figure.CONFIG,
        "description": f"{chart.y.title} against {chart.x.title}",
        "height": chart.height,
        "script": _plotly_address(),
        "ink": INK,
        "paper": PAPER,
    }
    mount(key=f"chart_{key}", data=data)
    # The browser redraws all that has arrived before it paints. Holding the rest back paints the chart 35 ms sooner.
    time.sleep(_HEAD_START_SECONDS)


def download(result: Result, name: str) -> None:
    st.download_button(
        "CSV",
        lambda: result.frame.to_csv(index=False),
        f"{name}.csv",
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )
