"""Everything that teaches. It imports the math; the math never imports it."""

import sys
from typing import TYPE_CHECKING

from regcore.course.failures import replace_tracebacks

__all__ = ["read_table"]

if "pyodide_kernel" in sys.modules:  # JupyterLite
    replace_tracebacks()

if TYPE_CHECKING:
    from regcore.course.own_data.reading import read_table
else:

    def __getattr__(name: str) -> object:
        # The reader needs Beautiful Soup, which a web page loads only for lesson 16.
        if name == "read_table":
            from regcore.course.own_data.reading import read_table

            return read_table
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
