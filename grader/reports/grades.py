"""`grades.csv`."""

from grader.model.assignment import PENALTIES
from grader.model.results import Results, StudentResult
from grader.spreadsheet import csv_bytes, number_cell, text_cell


def grades_csv(results: Results) -> bytes:
    """One row for each student: the score, then the points of each check and penalty."""
    fullest = sorted(results.students, key=lambda student: -len(student.checks))
    checks = list(dict.fromkeys(check.id for student in fullest for check in student.checks))
    header = ["id", "name", "status", "score", "max_score", *checks, *PENALTIES]
    rows = [_row(student, checks) for student in results.students]
    return csv_bytes([[*header, "adjustments", "flags", "source"], *rows])


def _row(student: StudentResult, checks: list[str]) -> list[str]:
    earned = {check.id: check.points for check in student.checks}
    taken = {penalty.id: penalty.points for penalty in student.penalties}
    return [
        text_cell(student.id),
        text_cell(student.name),
        student.status,
        number_cell(student.score),
        number_cell(student.max_score),
        *(number_cell(earned.get(check)) for check in checks),
        *(number_cell(taken.get(penalty, 0)) for penalty in PENALTIES),
        number_cell(sum(adjustment.points for adjustment in student.adjustments)),
        " ".join(flag.id for flag in student.flags),
        text_cell(student.source),
    ]
