"""`grades.csv`, and writing CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from grader.assignment import PENALTIES
from grader.results import Results, StudentResult

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
_INERT = re.compile(r"[-\s]*|[+-]?[\d .,]+")


def grades_csv(results: Results) -> bytes:
    """One row for each student: the score, then the points of each check and penalty."""
    fullest = sorted(results.students, key=lambda student: -len(student.checks))
    checks = list(dict.fromkeys(check.id for student in fullest for check in student.checks))
    header = ["id", "name", "status", "score", "max_score", *checks, *PENALTIES]
    rows = [_row(student, checks) for student in results.students]
    return csv_bytes([[*header, "adjustments", "flags", "source"], *rows])


def csv_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    """Commas and UTF-8, with the BOM without which Excel garbles Turkish names."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def as_text(cell: str) -> str:
    """`cell`, behind an apostrophe if a spreadsheet would run it as a formula."""
    # A spreadsheet set to semicolons splits a cell there, quoted or not.
    cell = re.sub(r"(?<=;)(?=\s*[=+@])", "'", cell)
    return f"'{cell}" if _FORMULA.match(cell) and not _INERT.fullmatch(cell) else cell


def number(points: float | None) -> str:
    """Points with no needless decimals; empty for none."""
    return "" if points is None else f"{points:.6f}".rstrip("0").rstrip(".")


def _row(student: StudentResult, checks: list[str]) -> list[str]:
    earned = {check.id: check.points for check in student.checks}
    taken = {penalty.id: penalty.points for penalty in student.penalties}
    return [
        as_text(student.id),
        as_text(student.name),
        student.status,
        number(student.score),
        number(student.max_score),
        *(number(earned.get(check)) for check in checks),
        *(number(taken.get(penalty, 0)) for penalty in PENALTIES),
        number(sum(adjustment.points for adjustment in student.adjustments)),
        " ".join(flag.id for flag in student.flags),
        as_text(student.source),
    ]
