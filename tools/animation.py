"""`make animation`: film lesson 06's main explorer in real JupyterLab, for the README."""

import io
import sys

from PIL import Image

from regcore.course.explorers._shared import wave
from tools.benchmarks.stage import stage

STRIDE, FRAME_MS, PAUSE_MS = 3, 90, 1500
PAUSES = (0, 2, 1000)  # λ for the overfitted, the regularized and the underfitted curve


def film():
    """Yield each picture of the explorer, controls included, and how long to show it."""
    with stage() as lab:
        lab.show("from regcore.course.explorers import ridge_regression as e\ne.shrinkage()")
        for step, lam in enumerate(wave.lam_slider(0).options):
            if step:
                lab.move()
            if step % STRIDE == 0 or lam in PAUSES:
                shot = lab.output.locator(".regcore-explorer").screenshot()
                yield Image.open(io.BytesIO(shot)), PAUSE_MS if lam in PAUSES else FRAME_MS


def main(path):
    shots, durations = zip(*film(), strict=True)
    # One palette and no dithering, so that a frame stores only the pixels that moved.
    palette = shots[0].convert("RGB").quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (s.convert("RGB").quantize(palette=palette, dither=0) for s in shots)
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main(sys.argv[1])
