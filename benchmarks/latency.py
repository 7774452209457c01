"""From key press to paint, beside an empty Streamlit app that has the same server settings."""

from statistics import median

from playwright.sync_api import Page

from benchmarks.harness import ROOT, chromium, serve, streamlit_run

WARM_UP = 4
# Each noise level is new, so none comes from a cache. No cache holds anything that depends on δ.
CASES = (("Failure probability", ["ArrowLeft", "ArrowRight"] * 17, 1.5), ("Label noise", ["ArrowRight"] * 34, 3))

# Resolves one frame after the first chart holds new numbers and has drawn them.
_WATCH = """() => {
  const drawn = () => {
    const chart = document.querySelector('.js-plotly-plot');
    return chart?.querySelector('.js-line') ? JSON.stringify(chart.data.map(trace => trace.y)) : null;
  };
  const before = drawn();
  window.latency = new Promise(resolve => addEventListener('keydown', event => {
    const poll = () => [null, before].includes(drawn())
      ? requestAnimationFrame(poll) : setTimeout(() => resolve(performance.now() - event.timeStamp));
    poll();
  }, {once: true, capture: true}));
}"""


def press(page: Page, label: str, key: str) -> float:
    page.get_by_role("slider", name=label).focus()
    page.wait_for_timeout(500)
    page.evaluate(_WATCH)
    page.keyboard.press(key)
    return page.evaluate("window.latency")


def main() -> None:
    empty_app = streamlit_run(ROOT / "benchmarks" / "empty_app.py")
    with serve(empty_app) as empty, serve() as ours, chromium() as browser:
        yardstick, dashboard = browser.new_page(), browser.new_page()
        for page, server in ((yardstick, empty), (dashboard, ours)):
            page.goto(server.url)
            page.wait_for_selector(".js-line", state="attached")
        for label, keys, target in CASES:
            # The two apps take turns, so that both meet the same load. The first presses only warm them up.
            pairs = [(press(yardstick, "Height", key), press(dashboard, label, key)) for key in keys][WARM_UP:]
            base, time = map(median, zip(*pairs, strict=True))
            print(f"{label}: {time:.0f} ms, empty app {base:.0f} ms: {time / base:.2f} times (target {target})")
