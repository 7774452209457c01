"""One visitor's settings: kept across pages in the session, and mirrored in the URL."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from ui.settings import QUIET, SETTINGS, parse
from ui.text import literal


@dataclass
class _Visitor:
    chosen: dict[str, Any] = field(default_factory=dict)
    """Values that the visitor or a link has set."""
    on_page: dict[str, Any] = field(default_factory=dict)
    """Values that this run of the page has read."""
    defaults: dict[str, Any] = field(default_factory=dict)
    """This page's own default for each of those."""
    linked: set[str] = field(default_factory=set)
    """The names that this run took from the URL."""
    in_url: dict[str, str] = field(default_factory=dict)
    control_moved: bool = False
    url_is_stale: bool = False
    deferred: list[Callable[[], None]] = field(default_factory=list)


def _visitor() -> _Visitor:
    return st.session_state.setdefault("visitor", _Visitor())


def get(name: str, default: Any = None) -> Any:
    """A setting's value, which from now on is part of this page's URL. A page may bring its own default."""
    visitor = _visitor()
    visitor.defaults[name] = SETTINGS[name].default if default is None else default
    visitor.on_page[name] = visitor.chosen.get(name, visitor.defaults[name])
    return visitor.on_page[name]


def peek(name: str, default: Any = None) -> Any:
    """A setting's value, without making it part of this page."""
    visitor = _visitor()
    return visitor.chosen.get(name, visitor.on_page.get(name, SETTINGS[name].default if default is None else default))


def put(**values: Any) -> None:
    _visitor().chosen.update(values)


def forget(keep: Sequence[str] = ("present", "picked")) -> None:
    visitor = _visitor()
    visitor.chosen = {name: value for name, value in visitor.chosen.items() if name in keep}
    visitor.url_is_stale = True


def linked() -> set[str]:
    return _visitor().linked


def departures(expected: Mapping[str, Any]) -> set[str]:
    """The page's settings that are neither as expected nor, where nothing is expected, at their defaults."""
    visitor = _visitor()
    return {name for name, value in visitor.on_page.items() if value != expected.get(name, visitor.defaults[name])}


def on_control(**values: Any) -> None:
    """Set values from a widget's callback."""
    put(**values)
    _visitor().control_moved = True


def bound_to(key: str, value: Any, changes: Callable[[Any], Mapping[str, Any]]) -> dict[str, Any]:
    """Widget arguments that show `value`, and turn the visitor's move into changes of settings."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_control(**changes(st.session_state[key]))}


def read_url() -> None:
    """Start a run: take up what is new in the URL, with a notice for each bad value."""
    visitor, notices = _visitor(), st.container()
    visitor.on_page, visitor.deferred = {}, []
    query = st.query_params.to_dict()
    # After a quick move the browser may still hold the URL before last, which must not undo the move.
    news = {} if visitor.control_moved else {k: text for k, text in query.items() if visitor.in_url.get(k) != text}
    visitor.control_moved, visitor.linked = False, set(news)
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
    query = {} if visitor.url_is_stale else st.query_params.to_dict()
    query |= {name: SETTINGS[name].format(value) for name, value in visitor.on_page.items()}
    query = {name: text for name, text in query.items() if name not in QUIET or peek(name) != SETTINGS[name].default}
    visitor.url_is_stale = False
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)
    visitor.in_url = query
