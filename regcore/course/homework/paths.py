"""Where a course keeps the files of one homework."""

from pathlib import Path


class Paths:
    def __init__(self, course: Path, name: str) -> None:
        self.course = course
        self.name = name
        self.handout = course / "release" / name / f"{name}.ipynb"
        self.solved = course / "source" / name / f"{name}.ipynb"

        # The marks are computed from these.
        self.key = course / "keys" / f"{name}.json"
        self.class_list = course / "class-lists" / f"{name}.csv"
        self.submissions = course / "submissions" / name
        self.migrated_reports = course / "submissions" / f"{name}-migrated.json"
        self.by_hand = course / "marks" / f"{name}-by-hand.csv"

        # Each run writes these afresh.
        self.totals = course / "marks" / f"{name}.csv"
        self.points = course / "marks" / f"{name}-points.csv"
        self.answers = course / "marks" / f"{name}-answers.html"
        self.feedback = course / "marks" / f"{name}-feedback.zip"
        self.output_log = course / "keys" / f"{name}.written"
