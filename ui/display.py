"""Put results on the page: the computing with its progress, the sentence, the chart and its download."""

import inspect
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

import pandas as pd
import streamlit as st
from cachetools import TTLCache, cached

from ui import exports, plotly_figure, presenting, server, state
from ui.marks import Chart
from ui.result import Result
from ui.settings import SETTINGS
from ui.text import asset, literal

_PROGRESS_AFTER_SECONDS = 0.5
_HEAD_START_SECONDS = 0.07
_EXPORTS = {
    "svg": ("SVG", "image/svg+xml"),
    "pdf": ("PDF", "application/pdf"),
    "png": ("PNG", "image/png"),
    "html": ("Interactive HTML", "text/html"),
    "tex": ("LaTeX", "application/x-tex"),
    "csv": ("CSV", "text/csv"),
    "py": ("Python script", "text/x-python"),
}


def stop(message: str, show_as: Callable[[str], object] = st.info) -> NoReturn:
    """End the page early, with the reason, and with its link intact."""
    show_as(message)
    state.flush()
    st.stop()


@cached(TTLCache(32, ttl=20), key=lambda key, call: key, condition=threading.Condition())
def _shared(key: Hashable, call: Callable[[], pd.DataFrame]) -> pd.DataFrame:
    """A class that follows a lesson asks for the same table at the same moment."""
    return call()


def compute(function: Callable[..., pd.DataFrame], **arguments: Any) -> Result:
    """Call pbcore. Long work shows progress, and gives way when a control moves."""
    if arguments.get("bounds") == () and not arguments.get("cheats"):
        stop("Choose at least one bound.")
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
        call = partial(function, **arguments, **extra)
        is_shared = state.peek("lesson") and isinstance(arguments.get("dataset", ""), str)
        frame = _shared((function, repr(arguments)), call).copy() if is_shared else call()
    except ValueError as error:
        stop(f"These settings cannot be computed: {literal(error)}", st.error)
    if time.monotonic() - started > _PROGRESS_AFTER_SECONDS:
        bar.empty()
    return Result(frame, function, arguments)


def sentence(text: str) -> None:
    """What to notice. Its box has a fixed height, so that the chart below holds still."""
    st.container(key="sentence").markdown("&nbsp;" if presenting.is_hiding() else text)


def show(
    result: Result,
    chart: Chart,
    name: str,
    on_click: Callable[[float, float], None] | None = None,
    plays: str | None = None,
) -> None:
    """Draw a chart of `result`. `name` identifies it and its downloads, and `plays` is the setting that it animates."""
    # st.plotly_chart remounts on each change, which blinks and loses the zoom.
    mount = st.components.v2.component("pb_chart", js=asset("chart.js") + asset("player.js"), isolate_styles=False)
    chart, key = presenting.revealed(chart), f"chart_{name}"
    data = plotly_figure.payload(replace(chart, large=presenting.is_on()))
    data |= {"clickable": on_click is not None, "script": server.address("plotly.min.js")}

    def on_played() -> None:
        if plays and (value := st.session_state[key].get("played")) in [frame.value for frame in chart.frames]:
            state.on_control(**{plays: SETTINGS[plays].check(value)})

    def image(kind: str) -> bytes:
        from ui import paper_figure  # Matplotlib is slow to import

        return paper_figure.image(chart, kind, result.record())

    with st.container(key=f"figure_{name}"):
        clicked = mount(key=key, data=data, on_clicked_change=lambda: None, on_played_change=on_played).get("clicked")
        if chart.legend == "right":
            # The browser redraws all that has arrived before it paints, so hold the rest of the page back.
            time.sleep(_HEAD_START_SECONDS)
        images: dict[str, Callable[[], Any]] = {kind: partial(image, kind) for kind in ("svg", "pdf", "png")}
        _export_menu(result, name, images | {"html": partial(exports.html, result, chart)})
    if on_click and clicked:
        on_click(*clicked)


def side_by_side(*figures: tuple[Result, Chart, str]) -> None:
    for column, (result, chart, name) in zip(st.columns(len(figures)), figures, strict=True):
        with column:
            show(result, replace(chart, legend="below"), name)


def _export_menu(result: Result, name: str, makers: dict[str, Callable[[], Any]]) -> None:
    """Its buttons wait for the click, and each file for its button."""
    makers |= {"csv": partial(exports.csv, result), "py": partial(exports.script, result)}
    if (menu := st.popover("Export", key=f"export_{name}", on_change="rerun", size="small")).open:
        for kind, make in makers.items():
            label, mime = _EXPORTS[kind]
            menu.download_button(
                label, make, f"{name}.{kind}", mime, on_click="ignore", key=f"{kind}_{name}", width="stretch"
            )


def notes(page: str, section: str) -> None:
    """The mathematics of a view, one click away. It is a section of the page's file in assets/notes."""
    panel = st.expander("Formulas and sources", key="formulas", on_change="rerun")
    if panel.open:
        panel.markdown(note(page, section))


def note(page: str, section: str) -> str:
    return asset(f"notes/{page}.md").split(f"## {section}\n")[1].split("\n## ")[0]


def table(result: Result, shown: pd.DataFrame, name: str) -> None:
    """Show `result` as a table. Unlike st.table, a data frame reads no Markdown in its cells."""
    if presenting.is_hiding():
        return
    st.dataframe(shown, hide_index=True, height="content" if len(shown) <= 25 else "auto", placeholder="", key=name)
    _export_menu(result, name, {"tex": partial(exports.latex, result, shown)})
