"""One visitor, who reads the plotted numbers and fails on any error or outside request."""

from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import numpy as np

_DRAWN = "JSON.stringify([...document.querySelectorAll('.pb-chart')].map(chart => chart.source.figure))"
_SETTLED = """() => document.querySelector('[data-test-script-state=notRunning]') && document.querySelector('h1')
    && [...document.querySelectorAll('.pb-chart')].every(chart => chart.data)"""


class Dashboard:
    def __init__(self, browser, url, **context):
        self.url, self.faults = url, []
        self.context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}} | context)
        self.page = self.context.new_page()
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._on_console)
        self.page.on("request", self._on_request)

    def _on_console(self, message):
        if message.type == "error":
            self.faults.append(f"{message.text} {message.location['url']}")

    def _on_request(self, request):
        if not request.url.startswith((self.url, "data:", "blob:")):
            self.faults.append(f"outside request: {request.url}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.faults += self.page.locator("[data-testid=stException], .katex-error").all_inner_texts()
        self.context.close()
        assert not self.faults

    def open(self, address="", chart=True):
        self.page.goto(f"{self.url}/{address}")
        self.page.wait_for_selector(
            ".pb-chart .main-svg, [data-testid=stException]" if chart else "h1", state="attached"
        )
        self.settle()
        return self

    def settle(self):
        self.page.wait_for_function(_SETTLED)

    @contextmanager
    def redrawn(self):
        before = self.page.evaluate(_DRAWN)
        yield
        self.page.wait_for_function(f"before => ![before, '[]'].includes({_DRAWN})", arg=before)
        self.settle()

    def slide(self, label, key="ArrowRight"):
        with self.redrawn():
            self.page.get_by_role("slider", name=label).first.press(key)

    def click(self, text):
        with self.redrawn():
            self.page.get_by_text(text, exact=True).locator("visible=true").and_(self.page.locator("p")).first.click()

    def export(self, label, path):
        self.page.get_by_role("button", name="Export").first.click()
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=label).click()
        download.value.save_as(path)
        return path

    def chart(self, expression, index=0):
        return self.page.locator(".pb-chart").nth(index).evaluate(f"chart => {expression}")

    def traces(self, index=0):
        """The traces that have a legend entry, by key or else by name."""
        shown = (trace for trace in self.chart("chart.data", index) if trace.get("showlegend", True))
        return {trace.get("meta") or trace["name"]: trace for trace in shown}

    def values(self, name, axis="y", index=0):
        return np.array(self.traces(index)[name][axis], dtype=float)

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.page.url).query, keep_blank_values=True))

    @property
    def text(self):
        return self.page.locator("[data-testid=stMain]").inner_text()
