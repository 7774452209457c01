"""Record the README's animation: `python -m benchmarks.animation`."""

import io

import numpy as np
from PIL import Image

from benchmarks.harness import ROOT, chromium, serve

DRAGS = (("Label noise", 0.2, 0.55), ("Dimension d", 0.075, 0.45))
"""Each slider, and the shares of its length where it starts and turns back."""


def main() -> None:
    frames = []
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1100, "height": 620})
        page.goto(f"{server.url}/?y_range=0,0.6")
        page.wait_for_selector(".pb-page[aria-busy=false] .js-line", state="attached")
        for name, start, turn in DRAGS:
            box, there = page.get_by_role("slider", name=name).bounding_box(), []
            assert box
            for share in np.linspace(start, turn, 12):
                page.mouse.move(box["x"] + 8 + share * (box["width"] - 16), box["y"] + box["height"] / 2)
                if share == start:
                    page.mouse.down()
                page.wait_for_selector(".pb-page[aria-busy=false]")
                page.wait_for_timeout(200)
                there.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
            page.mouse.up()
            page.go_back()
            frames += [*there, *there[::-1]]
    palette = frames[0].quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(ROOT / "docs" / "drag.gif", save_all=True, append_images=rest, duration=120, loop=0)


if __name__ == "__main__":
    main()
