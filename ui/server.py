"""The routes that the dashboard adds to Streamlit's own."""

import json
from importlib.resources import files

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse
from starlette.routing import Route

from ui.navigation import PAGES


def address(name: str = "") -> str:
    return "/" + f"{st.get_option('server.baseUrlPath').strip('/')}/{name}".lstrip("/")


def _plotly(_: Request) -> FileResponse:
    """The script that ships with Plotly, so that no page needs the network."""
    return FileResponse(str(files("plotly") / "package_data" / "plotly.min.js"), media_type="text/javascript")


def _page(_: Request) -> HTMLResponse:
    """Streamlit's own page, told where the server is. On a deep link it would guess, and log two errors."""
    hint = f"<script>window.__streamlit = {{BACKEND_BASE_URL: location.origin + {json.dumps(address())}}}</script>"
    index = (files("streamlit") / "static" / "index.html").read_text(encoding="utf-8")
    return HTMLResponse(index.replace("<head>", f"<head>{hint}", 1), headers={"Cache-Control": "no-cache"})


def routes() -> list[Route]:
    return [Route(address("plotly.min.js"), _plotly), *(Route(address(name), _page) for name in PAGES)]
