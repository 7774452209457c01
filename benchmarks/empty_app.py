"""The yardstick for latency: one slider, one chart, and no computing."""

import plotly.graph_objects as go
import streamlit as st

height = st.slider("Height", 0, 100, 50)
st.plotly_chart(go.Figure(go.Scatter(x=list(range(10)), y=[height + i for i in range(10)])))
