"""Repaints a second while a real pointer drags, and the time from a key press to paint beside the released commit."""

import time
from statistics import median

from playwright.sync_api import Page

from benchmarks.harness import chromium, released, serve, streamlit_run

SECONDS = 3
CASES = (
    ("/", "Failure probability δ", 20),
    ("/", "Posterior variance σ²", 4),
    ("/", "Label noise", 4),
    ("/", "Ridge weight λ", 4),
    ("/", "Dimension d", 4),
    ("/theta_and_kappa", "Rate η", 20),
    ("/lemma13", "c as a share", 20),
    ("/lemma13?lemma_view=boundary", "c as a share", 20),
    ("/ratios", "KL", 20),
    ("/mean_and_variance", "Failure probability δ", 20),
    ("/terms?terms_view=inversion", "KL", 20),
    ("/proofs", "Centre", 20),
    ("/anatomy", "Failure probability δ", 20),
)
# Counts the screen's frames in which what is drawn differs from the frame before.
_COUNT = """() => {
  const drawn = () => [...document.querySelectorAll('.pb-sketch path, .js-line, .pb-claim')]
    .map(e => e.getAttribute('d') ?? e.textContent).join();
  let before = drawn();
  const look = () => {
    window.repaints += before !== (before = drawn());
    window.looking = requestAnimationFrame(look);
  };
  cancelAnimationFrame(window.looking);
  window.repaints = 0;
  look();
}"""
# Resolves one frame after the first chart has drawn new numbers.
_WATCH = """() => {
  const drawn = () => [...document.querySelectorAll('.js-line, .pb-sketch path')]
    .map(line => line.getAttribute('d')).join();
  const before = drawn();
  window.latency = new Promise(resolve => addEventListener('keydown', event => {
    const poll = () => ['', before].includes(drawn())
      ? requestAnimationFrame(poll) : setTimeout(() => resolve(performance.now() - event.timeStamp));
    poll();
  }, {once: true, capture: true}));
}"""


def repaints(page: Page, start: tuple[float, float], end: tuple[float, float], laps: int = 1) -> float:
    """The pointer goes from start to end at an even pace. In a single lap it comes to no place twice."""
    page.mouse.move(*start)
    page.mouse.down()
    page.evaluate(_COUNT)
    began, session = time.perf_counter(), page.context.new_cdp_session(page)  # page.mouse manages 20 moves a second
    while (share := (time.perf_counter() - began) / SECONDS) < 1:
        x, y = (a + (1 - abs(share * laps % 2 - 1)) * (b - a) for a, b in zip(start, end, strict=True))
        session.send("Input.dispatchMouseEvent", {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1})
    count = page.evaluate("window.repaints")
    page.mouse.move(*end)
    page.mouse.up()
    return count / SECONDS


def along(page: Page, name: str, reach: float = 0.97, laps: int = 1) -> float:
    box = page.get_by_role("slider", name=name).first.bounding_box()
    assert box
    y = box["y"] + box["height"] / 2
    return repaints(page, (box["x"] + 0.03 * box["width"], y), (box["x"] + reach * box["width"], y), laps)


def along_computed_values(page: Page, name: str) -> float:
    """The keys first visit every position."""
    slider = page.get_by_role("slider", name=name)
    for key in ["Home", *["ArrowRight"] * int(slider.evaluate("range => range.max"))]:
        slider.press(key)
        page.wait_for_selector(".pb-page[aria-busy=false]")
    return along(page, name)


def across_the_playground(page: Page, laps: int = 1) -> float:
    knob = page.get_by_role("button", name="The posterior's centre").bounding_box()
    assert knob
    x, y = knob["x"] + knob["width"] / 2, knob["y"] + knob["height"] / 2
    return repaints(page, (x, y), (x + 180, y + 220), laps)


def arrival(page: Page, link: str) -> tuple[float, float]:
    """Seconds from following a link to the first picture, and to the last."""
    began = time.perf_counter()
    page.evaluate("link => { document.querySelector('.pb-claim a').href = link }", link)
    page.locator(".pb-claim a").dispatch_event("click")
    page.wait_for_function("!document.querySelector('.pb-claim a') && document.querySelector('.js-line')")
    first = time.perf_counter() - began
    if link == "/networks":
        page.get_by_role("button", name="Train", exact=True).dispatch_event("click")
        page.wait_for_url("**steps=600*")
    page.wait_for_selector(".pb-page[aria-busy=false]")
    return first, time.perf_counter() - began


def press(page: Page, label: str, key: str) -> float:
    page.get_by_role("slider", name=label).focus()
    page.wait_for_timeout(500)
    page.evaluate(_WATCH)
    page.keyboard.press(key)
    return page.evaluate("window.latency")


def main() -> None:
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        for link, name, target in CASES:
            page.goto(server.url + link)
            page.wait_for_selector(".pb-page[aria-busy=false] .js-line", state="attached")
            reach = 0.25 if name == "Dimension d" else 0.97  # d up to 30
            first, *_, again = (along(page, name, reach) for _ in range(4))
            print(f"{link}, {name}: {first:.0f} a second (target {target}); {again:.0f} on the fourth pass", flush=True)
        page.goto(server.url)
        print(f"/, noise, already computed: {along_computed_values(page, 'Label noise'):.0f} a second (target 20)")
        page.goto(f"{server.url}/playground")
        page.wait_for_selector(".pb-page[aria-busy=false] .pb-handle")
        print(f"/playground, the posterior's centre: {across_the_playground(page):.0f} a second (target 20)")
        for link in ("/votes", "/networks"):
            page.goto(server.url)
            page.wait_for_selector(".pb-page[aria-busy=false] .pb-claim a")
            print("{}: first picture in {:.1f} s, finished in {:.1f} s".format(link, *arrival(page, link)))
        with released() as before, serve(streamlit_run(before / "app.py"), before) as old:
            pages = browser.new_page(), browser.new_page()
            for each, url in zip(pages, (old.url, f"{server.url}/?seed=1"), strict=True):
                each.goto(url)
                each.wait_for_selector(".js-line", state="attached")
            for label in ("Failure probability", "Label noise"):
                pairs = [[press(each, label, "ArrowLeft") for each in pages] for _ in range(8)]
                then, now = map(median, zip(*pairs, strict=True))
                print(f"a key press on {label}: {now:.0f} ms; released {then:.0f} ms")
