"""Every notebook and every explorer in the course, found by looking."""

import importlib
import inspect
import pkgutil
from pathlib import Path

from regcore.course import explorers

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))


def _find_explorers():
    for lesson in pkgutil.iter_modules(explorers.__path__):
        if not lesson.name.startswith("_"):
            module = importlib.import_module(f"{explorers.__name__}.{lesson.name}")
            for name, function in inspect.getmembers(module, inspect.isfunction):
                if function.__module__ == module.__name__ and not name.startswith("_"):
                    yield f"{lesson.name}.{name}", function


EXPLORERS = dict(_find_explorers())
