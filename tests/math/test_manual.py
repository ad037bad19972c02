import inspect
import re
from pathlib import Path

import regcore


def test_the_worked_example_prints_what_the_manual_shows(capsys):
    page = (Path(__file__).parents[2] / "docs" / "math.md").read_text(encoding="utf-8")
    code, shown = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    exec(code, {})
    assert capsys.readouterr().out == shown


def test_a_notebooks_help_shows_a_short_signature():
    assert len(str(inspect.signature(regcore.ridge))) < 120
