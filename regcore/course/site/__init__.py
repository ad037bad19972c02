"""`regcore site`: the lessons as static pages. With `live`, their figures run in the browser."""

import os
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.resources import files
from pathlib import Path

import jinja2
from nbformat import NotebookNode

from regcore.course.lessons import course_notebooks
from regcore.course.site import bundle, lite, pages, runtime

__all__: list[str] = []

_HERE = Path(__file__).parent
_STYLESHEET = "regcore-site.css"


def build(folder: Path, lessons: Sequence[Path] = (), *, live: bool = False) -> None:
    """Nothing in `folder` changes until the whole site has been built."""
    if folder.is_file() or (any(folder.glob("*")) and not (folder / _STYLESHEET).exists()):
        raise ValueError(f"{folder} is in use and is not an earlier site; name a new folder")
    lessons, fetched = lessons or course_notebooks(), runtime.fetched() if live else None
    with tempfile.TemporaryDirectory() as scratch:
        site, folders = Path(scratch), None
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
            notebooks = pool.map(partial(pages.run, site=site, live=live), lessons)
            by_name = {path.stem: n for path, n in zip(lessons, notebooks, strict=True)}
        if fetched:
            folders = bundle.write(site, fetched)
            lite.build(site, lessons, fetched / "tools", *folders)
        _write_pages(site, by_name, folders)
        shutil.copytree(_HERE / "static", site, dirs_exist_ok=True)
        credits = sorted((_HERE.parents[1] / "datasets").glob("CREDITS*.md"), reverse=True)
        (site / "credits.txt").write_text(
            "\n".join(c.read_text("utf-8") for c in credits), "utf-8-sig"
        )
        mathjax = str(files("jupyter_server_mathjax") / "static")
        shutil.copytree(
            mathjax, site / "mathjax", ignore=shutil.ignore_patterns("localization", "a11y")
        )
        folder.mkdir(parents=True, exist_ok=True)
        site.chmod(folder.stat().st_mode)  # copytree would pass on the scratch folder's privacy
        shutil.copytree(site, folder, dirs_exist_ok=True)


def _write_pages(
    site: Path, notebooks: Mapping[str, NotebookNode], folders: tuple[str, str] | None
) -> None:
    layout = jinja2.Template((_HERE / "page.html").read_text(encoding="utf-8"), autoescape=True)
    titles = {name: n.cells[0].source.splitlines()[0].lstrip("# ") for name, n in notebooks.items()}
    python, live = folders or ("", "")
    front = pages.front_page(next(iter(notebooks.values())))
    for name, notebook in {"index": front, **notebooks}.items():
        body = pages.body(notebook, live=bool(live))
        html = layout.render(page=name, titles=titles, body=body, python=python, live=live)
        (site / f"{name}.html").write_text(html, encoding="utf-8")
