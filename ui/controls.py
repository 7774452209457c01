"""Widgets drawn from the table of settings."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from pbcore.experiments.moments import LARGEST_RATE
from pbcore.settings.kinds import Choice, Choices, Number, Span
from ui import presenting, state
from ui.settings import RESETS, SETTINGS
from ui.text import number

FIXED_SIGMA2 = 0.01


def control(
    name: str,
    *,
    default: Any = None,
    options: Sequence[Any] | None = None,
    label_visibility: Any = "visible",
    width: Any = "stretch",
) -> Any:
    """Draw a setting's widget and return its value.

    `options` narrows the choices or stops to those that this page can use.
    """
    setting, value = SETTINGS[name], state.get(name, default)
    if (narrowed := _narrowed(setting, value, options)) != value:
        st.caption(f"{setting.label} is {shown(setting, narrowed)} here, not {shown(setting, value)}.")
        value = narrowed

    def changes(moved: Any) -> dict[str, Any]:
        return {name: setting.check(moved)} | ({RESETS[name]: None} if name in RESETS else {})

    common = {"label": setting.label, "help": setting.help or None, "label_visibility": label_visibility}
    key = f"control_{name}"
    if isinstance(setting, Choice):
        common |= {"options": list(options or setting.options), "format_func": setting.options.get}
        if isinstance(setting, Choices):
            st.pills(selection_mode="multi", wrap=True, **common, **state.bound_to(key, list(value), changes))
        elif len(common["options"]) <= 2 or sum(len(setting.options[key]) for key in common["options"]) < 22:
            st.segmented_control(required=True, **common, **state.bound_to(key, value, changes))
        else:
            st.selectbox(width=width, **common, **state.bound_to(key, value, changes))
    elif isinstance(setting, Number) and not setting.stops:
        limits: dict[str, Any] = {"min_value": setting.low, "max_value": setting.high}
        st.number_input(**limits, **common, **state.bound_to(key, value, changes))
    elif isinstance(setting, Number):
        if setting.optional:
            _optional_slider(setting, value, changes)
        else:
            _slider(setting, options or setting.stops, value, changes)
    return value


def _narrowed(setting: Any, value: Any, options: Sequence[Any] | None) -> Any:
    if options is None:
        return value
    if isinstance(setting, Choices):
        return tuple(key for key in value if key in options)
    if isinstance(setting, Choice):
        return value if value in options else options[0]
    if isinstance(setting, Span):
        low, high = (min(max(end, options[0]), options[-1]) for end in value)
        return (options[0], high) if value[0] >= options[-1] else (low, high)
    return min(max(value, options[0]), options[-1])


def shown(setting: Any, value: Any) -> str:
    if value is None:
        return "auto"
    if isinstance(setting, Choices):
        return f"{len(value)} of them"
    if isinstance(setting, Choice):
        return setting.options[value]
    return " to ".join(map(number, value)) if isinstance(setting, Span) else number(value)


def _slider(setting: Number, stops: Sequence[float], value: Any, changes: Callable[[Any], Mapping[str, Any]]) -> None:
    is_span = isinstance(setting, Span)
    # A link may hold a value between two stops.
    positions = sorted({*stops, *(value if is_span else [value])})
    if len(positions) == 1:
        st.caption(f"{setting.label}: {number(positions[0])}")
        return
    st.select_slider(
        setting.label,
        positions,
        value=value,  # what the browser falls back on when the slider moves to another place on the page
        format_func=lambda stop: number(stop, 15),
        help=setting.help,
        **state.bound_to(f"control_{setting.name}", value, changes),
    )


def _optional_slider(setting: Number, value: float | None, changes: Callable[[Any], Mapping[str, Any]]) -> None:
    """A slider that fixes the value when it is moved, and a box that hands the choice back."""
    fixed = st.session_state.get(f"control_{setting.name}", FIXED_SIGMA2) if value is None else value
    with st.container(gap=None, key=f"on_auto_{setting.name}" if value is None else None):
        _slider(setting, setting.stops, fixed, changes)
        st.checkbox(
            "Auto, for each bound",
            help="Moving the slider fixes one value for all bounds.",
            **state.bound_to(f"auto_{setting.name}", value is None, lambda auto: changes(None if auto else fixed)),
        )


def sidebar(
    *names: str,
    folded: Sequence[str] = (),
    elsewhere: Sequence[str] = (),
    new_sample: bool = False,
    defaults: Mapping[str, Any] | None = None,
    options: Mapping[str, Sequence[Any]] | None = None,
) -> dict[str, Any]:
    """Controls in the sidebar, a few in sight and the rest folded away. Returns all their values.

    They are drawn at the end of the run, so that the picture reaches the browser first. While presenting, a
    page leaves out its controls `elsewhere`, and the lecturer may pick those too.
    """
    defaults, options = defaults or {}, options or {}

    def draw_each(names: Sequence[str]) -> None:
        for name in names:
            control(name, default=defaults.get(name), options=options.get(name))

    def draw() -> None:
        with st.sidebar:
            if presenting.is_on():
                draw_each(_picked([*names, *folded, *elsewhere]) or names)
                return
            draw_each(names)
            if new_sample:
                following = (state.get("seed") + 1) % 2**32
                st.button("Draw a new sample", on_click=lambda: state.on_control(seed=following), width="stretch")
            # The browser redraws every widget on every run, seen or not, so folded ones wait for the click.
            if folded and (panel := st.expander("More settings", key="more_settings", on_change="rerun")).open:
                with panel:
                    draw_each(folded)

    state.defer(draw)
    return {
        name: _narrowed(SETTINGS[name], state.get(name, defaults.get(name)), options.get(name))
        for name in (*names, *folded)
    }


def _picked(names: Sequence[str]) -> list[str]:
    """Let the lecturer pick which of these controls the room sees."""
    picked = state.get("picked")
    here, elsewhere = [name for name in names if name in picked], [name for name in picked if name not in names]
    binding = state.bound_to(f"picked_{'_'.join(names)}", here, lambda moved: {"picked": (*elsewhere, *moved)})
    with st.popover("Pick controls", size="small"):
        labels = {name: SETTINGS[name].label for name in names}
        st.pills(
            "Controls to show",
            list(names),
            selection_mode="multi",
            format_func=labels.__getitem__,
            wrap=True,
            **binding,
        )
    return here


def presets(label: str, choices: Mapping[str, Mapping[str, Any]]) -> None:
    """One click sets several settings. The preset that matches the present ones is lit."""
    matching = (name for name, values in choices.items() if all(state.peek(k) == v for k, v in values.items()))
    binding = state.bound_to(f"presets_{label}", next(matching, None), lambda name: choices.get(name, {}))
    with st.container(key=f"inline_{label}"):
        st.segmented_control(label, list(choices), wrap=True, **binding)


def views(name: str, *draws: Callable[[], None]) -> None:
    """Draw the view that the visitor chose. Each is a function named after its key."""
    {draw.__name__: draw for draw in draws}[tabs(name)]()


def tabs(name: str) -> str:
    setting, chosen = SETTINGS[name], state.get(name)
    assert isinstance(setting, Choice)
    binding = state.bound_to(f"control_{name}", chosen, lambda view: {name: view})
    st.segmented_control(
        setting.label,
        list(setting.options),
        format_func=setting.options.__getitem__,
        required=True,
        label_visibility="collapsed",
        wrap=True,
        **binding,
    )
    return chosen


def rate_and_limit(*names: str, **arguments: Any) -> dict[str, Any]:
    """A sidebar that begins with b and η, where η's slider stops short of 1/b."""
    setting = SETTINGS["eta"]
    assert isinstance(setting, Number)
    rates = [eta for eta in setting.stops if eta * state.get("b") <= LARGEST_RATE]
    return sidebar("b", "eta", *names, options={"eta": rates}, **arguments)
