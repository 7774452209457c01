"""The panel that leads through a lesson, above whichever page the step is on."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from ui import lesson_files, navigation, state
from ui.lesson_files import Lesson, Step
from ui.settings import LESSON, PINNED, PRESENTING, QUIET, SETTINGS
from ui.text import literal


def start(name: str) -> None:
    state.on_control(lesson=name, step=1, phase="ask")
    _return_to_path()


def _return_to_path() -> None:
    st.session_state.pop("lesson_place", None)
    state.on_control()


def _leave() -> None:
    state.on_control(reveal=None, **{name: SETTINGS[name].default for name in LESSON})


def _move(lesson: Lesson, by: int) -> None:
    """Each step has two places: its question, and its reveal."""
    place = 2 * (state.peek("step") - 1) + (state.peek("phase") == "reveal") + by
    step, revealed = divmod(min(max(place, 0), 2 * len(lesson.steps) - 1), 2)
    state.on_control(step=step + 1, phase="reveal" if revealed else "ask")


def settings_of(step: Step, revealed: bool) -> dict[str, Any]:
    if not (revealed and step.then):
        return step.settings
    before = tuple((name, step.settings.get(name, SETTINGS[name].default)) for name in PINNED)
    compares = step.page == navigation.MAIN and step.then.keys() & set(PINNED) - {"bounds"}
    return step.settings | ({"pin": before} if compares else {}) | step.then


def _current() -> Lesson | None:
    if not (name := state.get("lesson")):
        return None
    try:
        if name not in (paths := lesson_files.paths()):
            raise ValueError(f"there is no lesson called {name}")
        if state.get("step") > len((lesson := lesson_files.load(paths[name])).steps):
            raise ValueError(f"step must be at most {len(lesson.steps)} in the lesson {name}")
    except ValueError as error:
        st.warning(f"The lesson cannot be opened: {literal(error)}")
        _leave()
        return None
    return lesson


def follow(page: str) -> Callable[[int], None] | None:
    """Set the controls when the step changes, and draw the panel. In a lesson, returns what the clicker does."""
    with st.container():
        if not (lesson := _current()):
            st.session_state.pop("lesson_place", None)
            return None
        step, revealed = lesson.steps[state.get("step") - 1], state.get("phase") == "reveal"
        if st.session_state.get("lesson_place") != (place := tuple(map(state.get, LESSON))):
            st.session_state["lesson_place"] = place
            # A copied link brings the page's own settings, which may be off the path.
            if page == "lessons" or not state.linked() - {*LESSON, *PRESENTING}:
                state.forget(keep=(*LESSON, *PRESENTING))
                state.put(**settings_of(step, revealed))
                if page != step.page:
                    navigation.open_page(step.page)
        asking = page == step.page and not revealed and not step.then
        state.put(reveal=step.settings.get("reveal", 0) if asking else None)
        _panel(lesson, step, revealed, page)
    return partial(_move, lesson)


def _panel(lesson: Lesson, step: Step, revealed: bool, page: str) -> None:
    number, guesses = state.get("step"), st.session_state.setdefault("guesses", {})
    key = f"guess_{state.get('lesson')}_{number}"
    with st.container(key="lesson", border=True, gap="xsmall"):
        head = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
        if revealed:
            st.markdown(f"{_verdict(step, guesses.get(key))} {step.explain}")
        else:
            st.markdown(f"**{step.ask}**")
            if step.choices:
                guesses[key] = st.pills(
                    "Your prediction", step.choices, key=key, label_visibility="collapsed", wrap=True
                )

    def draw_head() -> None:
        expected = settings_of(step, revealed)
        astray = page != step.page or state.departures(expected) - {*QUIET, "y_range", "loss_range"}
        with head:
            aside = " · **You have left the path**, so these words may not fit the picture" if astray else ""
            st.markdown(f":small[{lesson.title} · {number} of {len(lesson.steps)}{aside}]", width="stretch")
            st.button("Back", on_click=_move, args=(lesson, -1), disabled=number == 1 and not revealed, size="small")
            if revealed and number == len(lesson.steps):
                if st.button("All lessons", type="primary", size="small"):
                    _leave()
                    navigation.open_page("lessons")
            else:
                label = "Next" if revealed else "Reveal"
                st.button(label, on_click=_move, args=(lesson, 1), type="primary", size="small", key="lesson_forward")
            st.button("Leave", on_click=_leave, size="small")
            if astray:
                st.button("Return to the path", on_click=_return_to_path, size="small")

    state.defer(draw_head)


def _verdict(step: Step, guess: str | None) -> str:
    if step.answer is None:
        return ""
    right = step.choices[step.answer - 1]
    return f"**{right}.**" if guess is None else f"**✓ {right}.**" if guess == right else f"✗ ~~{guess}~~ **{right}.**"
