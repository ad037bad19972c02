"""`regcore site`: the lessons as pages with recorded figures. `live` adds Python in the browser."""

import os
import shutil
import tempfile
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from regcore.course.lessons import course_notebooks
from regcore.course.site import bundle, figures, lite, runtime
from regcore.course.site.writing import STYLESHEET, Site

__all__: list[str] = []


def build(
    folder: Path,
    lessons: Sequence[Path] = (),
    *,
    live: bool = False,
    url: str = "",
    repository: str = "",
) -> None:
    """Nothing in `folder` changes until the whole site has been built."""
    if folder.is_file() or (any(folder.glob("*")) and not (folder / STYLESHEET).exists()):
        raise ValueError(f"{folder} is in use and is not an earlier site; name a new folder")
    for address in filter(None, (url, repository)):
        if not address.startswith(("https://", "http://")):
            raise ValueError(f"{address} is not a whole address; start it with https://")
    lessons, fetched = lessons or course_notebooks(), runtime.fetched() if live else None
    workers = min(os.cpu_count() or 1, 4)
    with (
        tempfile.TemporaryDirectory() as scratch,
        ProcessPoolExecutor(workers, get_context("spawn")) as pool,
    ):
        recordings, root, worker = pool.map(figures.recorded, lessons), Path(scratch), ""
        if fetched:
            python, ours, worker = bundle.write(root, fetched)
            lite.build(root, lessons, fetched / "tools", python, ours)
        url = url and f"{url.rstrip('/')}/"
        Site(root, dict(zip(lessons, recordings, strict=True)), worker, url, repository).write()
        folder.mkdir(parents=True, exist_ok=True)
        root.chmod(folder.stat().st_mode)  # copytree would pass on the scratch folder's privacy
        shutil.copytree(root, folder, dirs_exist_ok=True)
