"""One visitor's settings: kept across pages in the session, and mirrored in the URL."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import streamlit as st

from pbcore.settings.kinds import Number
from ui.settings import SETTINGS
from ui.text import literal


@dataclass
class _Visitor:
    chosen: dict[str, Any] = field(default_factory=dict)
    """Values that the visitor or a link has set."""
    on_page: dict[str, Any] = field(default_factory=dict)
    """Values that this run of the page has read."""
    in_url: dict[str, str] = field(default_factory=dict)
    control_moved: bool = False
    deferred: list[Callable[[], None]] = field(default_factory=list)


def _visitor() -> _Visitor:
    return st.session_state.setdefault("visitor", _Visitor())


def get(name: str, default: Any = None) -> Any:
    """A setting's value, which from now on is part of this page's URL. A page may bring its own default."""
    visitor = _visitor()
    visitor.on_page[name] = visitor.chosen.get(name, SETTINGS[name].default if default is None else default)
    return visitor.on_page[name]


def peek(name: str, default: Any = None) -> Any:
    """A setting's value, without making it part of this page."""
    visitor = _visitor()
    return visitor.chosen.get(name, visitor.on_page.get(name, SETTINGS[name].default if default is None else default))


def put(**values: Any) -> None:
    _visitor().chosen.update(values)


def forget() -> None:
    _visitor().chosen.clear()


def on_control(**values: Any) -> None:
    """Set values from a widget's callback."""
    put(**values)
    _visitor().control_moved = True


def parse(name: str, text: str) -> Any:
    """Read a setting from a link or a lesson. The dashboard's range is its slider's, not the library's."""
    if name not in SETTINGS:
        raise ValueError(f"there is no setting called {name:.40}")
    setting = SETTINGS[name]
    value = setting.parse(text)
    if isinstance(setting, Number) and setting.stops and value is not None:
        low, high = setting.stops[0], setting.stops[-1]
        if not low <= np.min(value) <= np.max(value) <= high:
            raise ValueError(f"{name} must be in [{low:g}, {high:g}] on the dashboard, got {text:.40}")
    return value


def as_query(values: Mapping[str, Any]) -> dict[str, str]:
    return {name: SETTINGS[name].format(value) for name, value in values.items()}


def read_url() -> None:
    """Start a run: take up what is new in the URL, with a notice for each bad value."""
    visitor, notices = _visitor(), st.container()
    visitor.on_page, visitor.deferred = {}, []
    query = st.query_params.to_dict()
    # After a quick move the browser may still hold the URL before last, which must not undo the move.
    news = {} if visitor.control_moved else {k: text for k, text in query.items() if visitor.in_url.get(k) != text}
    visitor.control_moved = False
    for name, text in news.items():
        try:
            visitor.chosen[name] = parse(name, text)
        except ValueError as error:
            notices.warning(f"Part of this link was ignored: {literal(error)}")
            del st.query_params[name]
    visitor.in_url = st.query_params.to_dict()


def defer(draw: Callable[[], None]) -> None:
    _visitor().deferred.append(draw)


def flush() -> None:
    """Draw what was deferred, and write the URL: at the end of a run, or before a long wait."""
    visitor = _visitor()
    while visitor.deferred:
        visitor.deferred.pop(0)()
    # Defaults go in too, so that a link outlives a change of default.
    query = st.query_params.to_dict() | as_query(visitor.on_page)
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)
    visitor.in_url = query
