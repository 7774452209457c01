"""The symbols, and what the two sources call them."""

import streamlit as st

from ui.text import asset

st.title("Glossary")
st.markdown(asset("glossary.md"))
