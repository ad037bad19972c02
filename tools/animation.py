"""`make animation`: film the README's picture on the built web edition."""

import io
import sys

from PIL import Image

from tests.browser.lab import chromium
from tests.web.host import alive, hosted


def film(file: str) -> None:
    frames = []
    durations = []
    with hosted() as host, chromium() as visit:
        page = visit(f"{host.url}index.html", viewport={"width": 900, "height": 900})
        figure = alive(page, "whole_course")
        question = page.locator("#question-whole_course")
        slider = figure.get_by_role("slider").first

        def shoot(milliseconds: int) -> None:
            page.wait_for_timeout(150)
            question.evaluate("question => question.scrollIntoView()")
            frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
            durations.append(milliseconds)

        shoot(3500)
        question.get_by_role("button", name="About 500").click()
        shoot(4500)
        for step in range(0, int(slider.get_attribute("max")) + 1, 5):
            slider.fill(str(step))
            shoot(150)
    palette = frames[1].quantize(96, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(file, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    film(sys.argv[1])
