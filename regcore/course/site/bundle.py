"""The course's own code as the browser loads it: a wheel, its list of packages, and the worker."""

import hashlib
import io
import json
import os
import shutil
import zipfile
from importlib.metadata import version
from pathlib import Path

import numpy as np

import regcore
from regcore.course.explorers._shared.word_fits import STORED, word_fits

_PACKAGE = Path(regcore.__file__).parent
_HERE = Path(__file__).parent
_LEFT_OUT = {
    "__pycache__",
    "notebooks",
    "site",
    "slides",
    "reopening",
    "web_work",
    "lectures",
    "outline",
}
_FETCHED_FIRST = ["*.wasm", "*.zip", "numpy-*", "contourpy-*"]  # for the progress bar
LOCK = "pyodide-lock.json"


def write(site: Path, runtime: Path) -> tuple[str, str, str]:
    """Returns the folders of Python and of our code, and the worker's address. The names change
    with the contents, so that a browser can keep them, and never mixes two deployments."""
    python = Path(shutil.copytree(runtime / "python", site / f"python-{runtime.name}"))
    live = site / "live"
    live.mkdir()
    shutil.copy(_HERE / "worker.js", live)
    ours = live / f"regcore-{version('regcore')}-py3-none-any.whl"
    ours.write_bytes(_wheel())
    lock = json.loads((runtime / LOCK).read_bytes())
    packages = [_package(wheel, live) for wheel in [*sorted(python.glob("*.whl")), ours]]
    lock["packages"] = {package["name"]: package for package in packages}
    (live / LOCK).write_text(json.dumps(lock), encoding="utf-8")
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in sorted(live.rglob("*.*"))))
    size = ours.stat().st_size
    for pattern in _FETCHED_FIRST:
        size += sum(file.stat().st_size for file in python.glob(pattern))
    query = f"python={python.name}&bytes={size}"
    name = live.rename(site / f"live-{digest.hexdigest()[:10]}").name
    return python.name, name, f"{name}/worker.js?{query}"


def _wheel() -> bytes:
    files = {
        path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes()
        for path in sorted(_PACKAGE.rglob("*.*"))
        if _LEFT_OUT.isdisjoint(path.relative_to(_PACKAGE).parts)
    }
    fits = io.BytesIO()
    np.savez(fits, allow_pickle=False, **word_fits())
    files[STORED.relative_to(_PACKAGE.parent).as_posix()] = fits.getvalue()
    metadata = f"Metadata-Version: 2.1\nName: regcore\nVersion: {version('regcore')}\n"
    files[f"regcore-{version('regcore')}.dist-info/METADATA"] = metadata.encode()
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # with no date
    return content.getvalue()


def _package(wheel: Path, beside: Path) -> dict[str, object]:
    """Each loader names all that it wants, so no package lists its imports or dependencies."""
    name, release, *_ = wheel.name.split("-")
    return {
        "name": name.lower().replace("_", "-"),
        "version": release,
        "file_name": Path(os.path.relpath(wheel, beside)).as_posix(),
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "imports": [],
        "depends": [],
    }
