"""The bar at the top of every page: the switch for presenting, revealing curves one at a time, and the link."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from ui import state
from ui.marks import Band, Chart, Heatmap, Label, Line, Mark, Points
from ui.text import asset

_NO_SPOILERS = '.stMain [data-testid="stCaptionContainer"] { visibility: hidden; }'


def is_on() -> bool:
    return state.get("present") == "on"


def is_hiding() -> bool:
    return state.get("reveal") is not None


def _series(mark: Mark) -> str:
    """The name under which a mark is revealed, or "" for the scenery."""
    if isinstance(mark, Band) or (isinstance(mark, Points) and mark.owner):
        return mark.owner
    return mark.name if isinstance(mark, Heatmap | Line) else mark.entry


def revealed(chart: Chart) -> Chart:
    """The chart as far as it has been revealed. The truth comes first, since bounds are read against it."""
    truth = [mark for mark in chart.marks if isinstance(mark, Line) and mark.key in ("true_risk", "truth")]
    order = list(dict.fromkeys(filter(None, map(_series, [*truth, *chart.marks]))))
    st.session_state["series"] = max(len(order), st.session_state.get("series", 0))
    if (count := state.get("reveal")) is None:
        return chart
    marks = [m for m in chart.marks if _series(m) in ("", *order[:count]) and (count or not isinstance(m, Label))]
    frames = [frame._replace(chart=revealed(frame.chart)) for frame in chart.frames]
    return replace(chart, marks=marks, frames=frames, title=chart.title if count else "")


def _reveal(move: int) -> None:
    total, count = st.session_state.get("series", 0), state.peek("reveal")
    count = max((total if count is None else count) + move, 0)
    state.on_control(reveal=count if count < total else None)


def begin(on_clicker: Callable[[int], None] | None) -> None:
    """Style the page, and draw the bar once the picture is on its way. A lesson brings its own use of the clicker."""
    presenting, st.session_state["series"] = is_on(), 0
    styles = [asset("style.css"), asset("chart.css"), asset("presenting.css") * presenting, _NO_SPOILERS * is_hiding()]
    if on_clicker:  # a lesson's words take the place of the title, and in large type that of the sentence
        styles += [".stMain h1 { display: none; }", ".st-key-sentence { display: none; }" * presenting]
    st.html(f"<style>{''.join(styles)}</style>")
    bar = st.container(key="bar", horizontal=True, vertical_alignment="center", gap="xsmall", width="content")
    move = on_clicker or _reveal

    def draw() -> None:
        with bar:
            if presenting and not on_clicker:
                with st.container(horizontal=True, gap="xsmall", width="content", key="reveal"):
                    st.button("Hide curves", on_click=lambda: state.on_control(reveal=0), size="small")
                    st.button("Next curve", on_click=_reveal, args=(1,), disabled=not is_hiding(), size="small")
            else:
                st.empty()
            switch = state.bound_to(
                "present", presenting, lambda on: {"present": "on" if on else "off", "reveal": None}
            )
            st.toggle("Present", presenting, **switch)
            st.components.v2.component("pb_toolbar", js=asset("toolbar.js"), isolate_styles=False)(
                key="toolbar_keys",
                data={"clicker": presenting or on_clicker is not None},
                on_move_change=lambda: move(1 if st.session_state["toolbar_keys"].get("move") == 1 else -1),
                width="content",
            )

    state.defer(draw)
