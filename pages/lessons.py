"""The list of lessons."""

import streamlit as st

from ui import lesson_files, lessons
from ui.text import literal

st.title("Lessons")
st.markdown(
    "Each step sets the controls and asks for a prediction, then reveals the picture. "
    "Page Down and Page Up move through the steps, and the controls stay yours throughout."
)
files = list(lesson_files.paths().items())
for first in range(0, len(files), 2):
    for column, (name, path) in zip(st.columns(2), files[first : first + 2], strict=False):
        try:
            lesson = lesson_files.load(path)
        except ValueError as error:
            column.error(f"This lesson has a fault: {literal(error)}")
            continue
        with column.container(border=True, horizontal=True, wrap=False, vertical_alignment="center", height="stretch"):
            st.markdown(f"**{lesson.title}**  \n{lesson.summary}", width="stretch")
            st.button(f"Start: {len(lesson.steps)} steps", key=f"start_{name}", on_click=lessons.start, args=(name,))
