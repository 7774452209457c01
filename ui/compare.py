"""Pinning the main page's curves, to see them faintly behind later ones."""

from dataclasses import replace
from typing import Any

import streamlit as st

import pbcore
from pbcore.experiments.sweep import sizes_between
from ui import bound_curves, controls, display, state, upload
from ui.marks import Line, Mark
from ui.result import Result
from ui.settings import PINNED, SETTINGS
from ui.text import listed


def _present(settings: dict[str, Any]) -> dict[str, Any]:
    return {name: settings[name] if name in settings else state.peek(name) for name in PINNED}


def buttons(settings: dict[str, Any]) -> None:
    pin = tuple(_present(settings).items())
    st.button("Pin", on_click=lambda: state.on_control(pin=pin), help="Keep these curves, faintly, behind the next.")
    if state.get("pin"):
        st.button("Unpin", on_click=lambda: state.on_control(pin=()))


def pinned() -> Result | None:
    if not (pin := state.get("pin")):
        return None
    options = {name: SETTINGS[name].default for name in PINNED} | dict(pin)
    dataset = options.pop("classification_set")
    if dataset == "upload" and (dataset := upload.table_for(regression=False)) is None:
        st.warning("The pinned curves were of a file that is not here, so they are not drawn.")
        return None
    return display.compute(pbcore.sweep, n=sizes_between(*options.pop("n_range")), dataset=dataset, **options)


def ghosts(result: Result | None, gap: bool, risk_name: str) -> list[Mark]:
    marks = bound_curves.curves(result.frame, gap=gap, risk_name=risk_name) if result else []
    return [replace(line, key=f"pinned_{line.key}", faint=True) for line in marks if isinstance(line, Line)]


def _changes(settings: dict[str, Any]) -> list[tuple[str, str, str]]:
    """Each setting that has moved since the pin: its label, and its values then and now."""
    now = _present(settings)
    return [
        (SETTINGS[name].label, controls.shown(SETTINGS[name], value), controls.shown(SETTINGS[name], now[name]))
        for name, value in state.get("pin")
        if value != now[name] and name != "bounds"
    ]


def what_changed(settings: dict[str, Any]) -> str:
    changes = [f"{label} {before} → **{now}**" for label, before, now in _changes(settings)]
    return f"Since the pin: {listed(changes)}." if changes else "Pinned. Now move a control."


def title(settings: dict[str, Any]) -> str:
    """It names the faint curves in an export too."""
    changes = [f"{label} = {before}" for label, before, _ in _changes(settings)]
    return f"Faint: {', '.join(changes[:2])}{', …' if changes[2:] else ''}" if changes else "Faint: pinned"
