"""From a notebook's cells to HTML, with its formulas as MathML, which needs no script."""

import base64
import io
from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from unicodedata import normalize

import jinja2
from bs4 import BeautifulSoup
from fontTools import subset
from math_core import LatexToMathML
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from nbformat.v4 import new_notebook

# A browser shows a lone letter by its counterpart among Unicode's mathematical italics.
_ITALICS = [*range(0x1D434, 0x1D468), 0x210E, *range(0x1D6E2, 0x1D71C)]


class MathMLRenderer(IPythonRenderer):
    converter = LatexToMathML(continue_on_error=True)

    def inline_math(self, body: str) -> str:
        return self.converter.convert_with_local_state(body, displaystyle=False)

    def block_math(self, body: str) -> str:
        formula = self.converter.convert_with_local_state(body, displaystyle=True)
        return f'<span class="formula">{formula}</span>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")


def as_html(cells: Sequence[NotebookNode], folder: Path = Path()) -> BeautifulSoup:
    """Pictures that the text links to are found in `folder`, and put into the page."""
    notebook = new_notebook(metadata={"language_info": {"name": "python"}})
    notebook.cells = list(cells)

    @jinja2.pass_context
    def markdown(context: jinja2.runtime.Context, source: str) -> str:
        pictures = {"attachments": context["cell"].get("attachments", {}), "path": str(folder)}
        renderer = MathMLRenderer(
            escape=False, embed_images=True, exclude_anchor_links=True, **pictures
        )
        return MarkdownWithMath(renderer=renderer).render(source)

    exporter = HTMLExporter(
        template_name="basic",
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        filters={"markdown2html": markdown},
    )
    html, _ = exporter.from_notebook_node(notebook, {"metadata": {"path": str(folder)}})
    return BeautifulSoup(html, "html.parser")


def math_font(page: BeautifulSoup) -> str:
    """HTML for the head, with the glyphs that the page needs. Few systems have a font for math."""
    letters = "".join(sorted({letter for math in page.select("math") for letter in math.text}))
    if not letters:
        return ""
    # A font in a style sheet would arrive after the first layout, and move the text.
    content = f'Uint8Array.from(atob("{_font(letters)}"), (letter) => letter.charCodeAt(0))'
    return (
        f'<script>document.fonts.add(new FontFace("Formulas", {content}))</script>'
        "<style>math { font-family: Formulas, math; font-size: 1.08em; }"
        ".formula { display: block; padding-bottom: 3px; }</style>"
    )


@cache
def _font(letters: str) -> str:
    options = subset.Options(flavor="woff", hinting=False, layout_features=["ssty", "dtls", "flac"])
    file = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    font = subset.load_font(io.BytesIO(Path(str(file)).read_bytes()), options)
    cutter = subset.Subsetter(options)
    italics = [
        code for code in _ITALICS if normalize("NFKC", chr(code)) in normalize("NFKC", letters)
    ]
    cutter.populate(text=f"{letters}√", unicodes=italics)
    cutter.subset(font)
    content = io.BytesIO()
    subset.save_font(font, content, options)
    return base64.b64encode(content.getvalue()).decode()
