"""`regcore site`: the lessons as pages with recorded figures. `live` adds Python in the browser."""

import os
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from regcore.course.lectures.edition import edition
from regcore.course.lectures.plan import Plan, read_plan
from regcore.course.lessons import course_notebooks
from regcore.course.lessons.notebook_files import write
from regcore.course.site import bundle, figures, lite, runtime
from regcore.course.site.writing import STYLESHEET, Edition, Site

__all__: list[str] = []


def build(
    folder: Path,
    plan: Plan | None = None,
    *,
    live: bool = False,
    url: str = "",
    repository: str = "",
) -> None:
    """The whole course, or only a plan. `folder` changes only when all has been built."""
    if folder.is_file() or (any(folder.glob("*")) and not (folder / STYLESHEET).exists()):
        raise ValueError(f"{folder} is in use and is not an earlier site; name a new folder")
    for address in filter(None, (url, repository)):
        if not address.startswith(("https://", "http://")):
            raise ValueError(f"{address} is not a whole address; start it with https://")
    fetched = runtime.fetched() if live else None
    workers = min(os.cpu_count() or 1, 4)
    with (
        tempfile.TemporaryDirectory() as scratch,
        ProcessPoolExecutor(workers, get_context("spawn")) as pool,
    ):
        (root := Path(scratch, "site")).mkdir()
        course = _whole_course()
        routes = list[Edition]()
        if plan:
            course = _edition(plan, Path(scratch))
        else:
            routes.append(_edition(read_plan("two-hours"), Path(scratch), "two-hours"))
        if plan and (others := _lessons_in(folder) - course.titles.keys()):
            problem = f"{folder} has {min(others)}.html, which the plan leaves out"
            raise ValueError(f"{problem}; name a new folder")
        recordings = pool.map(figures.recorded, course.notebooks)
        worker = ""
        editor = ""
        if fetched:
            python, ours, worker = bundle.write(root, fetched)
            editor = f"{python}/editor.js"
            lite.build(root, course.notebooks, fetched / "tools", python, ours)
        recorded = dict(zip(course.titles, recordings, strict=True))
        url = url and f"{url.rstrip('/')}/"
        Site(root, course, routes, recorded, worker, editor, url, repository).write()
        index = [sys.executable, "-m", "pagefind", f"--site={root}", "--glob=*.html"]
        runtime.run("build the search index", index)
        folder.mkdir(parents=True, exist_ok=True)
        root.chmod(folder.stat().st_mode)  # copytree would pass on the scratch folder's privacy
        shutil.copytree(root, folder, dirs_exist_ok=True)


def _lessons_in(folder: Path) -> set[str]:
    return {page.stem for page in folder.glob("[0-9][0-9]_*.html")}


def _whole_course() -> Edition:
    """In the order of the plan `everything`. A lesson that it lacks comes after those."""
    plan = read_plan("everything")
    first_of_group = {part.group: part.file.stem for part in reversed(plan.parts)}
    notebooks = dict.fromkeys([*(part.file for part in plan.parts), *course_notebooks()])
    return Edition(plan.title, [*notebooks], {s: g for g, s in first_of_group.items() if g})


def _edition(plan: Plan, scratch: Path, folder: str = "") -> Edition:
    notebooks = edition(plan, "../" if folder else "")
    for name, notebook in notebooks.items():
        write(scratch / name, notebook)
    return Edition(plan.title, [scratch / name for name in notebooks], folder=folder)
