"""How much we take. Past these sizes a laptop's kernel, or a browser's tab, would stall or die."""

from regcore.course.failures import IN_BROWSER

MAX_BYTES = 10_000_000 if IN_BROWSER else 100_000_000
MAX_UNPACKED_BYTES = 60_000_000 if IN_BROWSER else 300_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 2_000
MAX_CELLS = 25_000_000
MAX_SHEET_CELLS = 2_000_000 if IN_BROWSER else 10_000_000
MAX_FEATURES = 1_000
MAX_CLASSES = 20
# Rows × features. A browser has no fast BLAS, and cannot interrupt a fit.
MAX_REGRESSION_CELLS = 2_000_000 if IN_BROWSER else 100_000_000
MAX_LOGISTIC_CELLS = 200_000 if IN_BROWSER else 2_000_000

ELSEWHERE = " The installed course takes larger tables than a browser." if IN_BROWSER else ""


def too_large(limit: str) -> ValueError:
    advice = "Save a smaller part of the table."
    return ValueError(f"it is over the limit of {limit}. {advice}{ELSEWHERE}")


def check_file_size(size: int) -> None:
    if size > MAX_BYTES:
        raise too_large(f"{MAX_BYTES // 10**6} MB")


def check_cells(rows: int, features: int, *, logistic: bool) -> None:
    method = "Regression"
    most = MAX_REGRESSION_CELLS
    if logistic:
        method = "Logistic regression"
        most = MAX_LOGISTIC_CELLS
    if rows * features > most:
        raise ValueError(
            f"{method} takes up to {most:,} values (rows × features), but the table has {rows:,} × "
            f"{features:,}. Keep at most {most // features:,} rows, or fewer columns.{ELSEWHERE}"
        )
