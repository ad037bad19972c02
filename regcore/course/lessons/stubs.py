"""How an exercise is written in a lesson: a function to fill in, and then its check."""

import re

CHECK = re.compile(r"^check\((\w+), exercises\.(\w+)\)$", re.MULTILINE)
STUB = "    raise NotImplementedError"
UNANSWERED = re.compile(rf'(?:from .*\s+)?def .*:\n    """(?s:.*?)"""\n{STUB}\s*check\(.*\)\s*')
