"""Frames drawn per second while the player's slider is dragged, with a new frame on every tick of the screen."""

from benchmarks.harness import chromium, serve

_DRAG = """async () => {
  const [chart, slider] = ['.pb-chart', '.pb-player input'].map(name => document.querySelector(name));
  const onTop = () => [...chart.querySelectorAll('.scatterlayer .js-line')].at(-1).getAttribute('d');
  let [changes, before, start] = [0, onTop(), performance.now()];
  for (let i = 0; performance.now() < start + 4000; i++) {
    slider.value = i % slider.max;
    slider.dispatchEvent(new Event('input'));
    await new Promise(requestAnimationFrame);
    changes += before != (before = onTop());
  }
  return 1000 * changes / (performance.now() - start);
}"""
_READY = (
    "(chart => chart?.stills && chart.stills.length == chart.source.frames.length)(document.querySelector('.pb-chart'))"
)


def main() -> None:
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        for query in ("play=noise", "play=noise&present=on&pin=noise:0.2"):
            page.goto(f"{server.url}/?{query}")
            page.wait_for_function(_READY)
            print(f"{query}: {page.evaluate(_DRAG):.0f} frames a second (target 30)")
