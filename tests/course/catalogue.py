"""Every lesson of the course, and what belongs to it."""

from pathlib import Path

from regcore.course.lessons import GLOSSARY as GLOSSARY
from regcore.course.lessons import all_lessons

ROOT = Path(__file__).parents[2]
LESSONS = all_lessons()
NOTEBOOKS = [lesson.path for lesson in LESSONS]
EXPLORERS = {f"{x.name}.{name}": make for x in LESSONS for name, make in x.explorers.items()}
EXERCISES = {f"{x.name}.{name}": task for x in LESSONS for name, task in x.exercises.items()}
