"""Pixels to bytes: JPEG for the frames of a drag, PNG for the picture a saved notebook keeps."""

import io
import textwrap
from collections.abc import Sequence

from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from regcore.course.live.sheet import DENSITY

_CAPTION_LINE = 22 * DENSITY


def frame(picture: Image.Image) -> bytes:
    """JPEG is several times quicker than PNG, and without chroma subsampling lines stay sharp."""
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=88, subsampling=0)
    return file.getvalue()


def still(picture: Image.Image, caption: Sequence[str], *, shaded: bool = False) -> bytes:
    """The picture above a caption that stands in for the controls, in a palette to keep it small.

    The quick way to choose a palette would put bands in a `shaded` picture's colour scale.
    """
    lines = [line for paragraph in caption for line in textwrap.wrap(paragraph, 125)]
    page = Image.new("RGB", (picture.width, picture.height + _CAPTION_LINE * len(lines)), "white")
    page.paste(picture)
    pen, font = ImageDraw.Draw(page), ImageFont.truetype(findfont("DejaVu Sans"), 13 * DENSITY)
    for number, line in enumerate(lines):
        middle = (page.width / 2, picture.height + _CAPTION_LINE * (number + 0.5))
        pen.text(middle, line, "#555555", font, anchor="mm")
    palette = page.quantize(200, Image.Quantize.MEDIANCUT if shaded else Image.Quantize.FASTOCTREE)
    # The quantizer averages white with its near neighbours, which would leave a grey page.
    colors = palette.getpalette() or []
    palette.putpalette([255 if level > 250 else level for level in colors])
    file = io.BytesIO()
    palette.save(file, "PNG")
    return file.getvalue()
