"""`grades.csv`."""

from grader.model.assignment import PENALTIES
from grader.model.results import Results, StudentResult
from grader.spreadsheet import csv_bytes, number_cell, text_cell

# A class can have hundreds of faults with a penalty of their own, so they share a column.
_FAULTS = "fault penalties"


def grades_csv(results: Results) -> bytes:
    """One row for each student: the score, then the points of each check and penalty."""
    fullest = sorted(results.students, key=lambda student: -len(student.checks))
    checks = list(dict.fromkeys(check.id for student in fullest for check in student.checks))
    faults = {fault.id for fault in results.faults}
    taken = {penalty.id for student in results.students for penalty in student.penalties}
    penalties = [*PENALTIES, *sorted(taken - faults - set(PENALTIES))]
    if taken & faults:
        penalties.append(_FAULTS)
    header = ["id", "name", "status", "score", "max_score", *checks, *penalties]
    rows = [_row(student, checks, penalties) for student in results.students]
    return csv_bytes([[*header, "adjustments", "flags", "source"], *rows])


def _row(student: StudentResult, checks: list[str], penalties: list[str]) -> list[str]:
    earned = {check.id: check.points for check in student.checks if check.status != "unmarked"}
    taken = {penalty.id: penalty.points for penalty in student.penalties}
    taken[_FAULTS] = sum(points for id_, points in taken.items() if id_ not in penalties)
    return [
        text_cell(student.id),
        text_cell(student.name),
        student.status,
        number_cell(student.score),
        number_cell(student.max_score),
        *(number_cell(earned.get(check)) for check in checks),
        *(number_cell(taken.get(penalty, 0)) for penalty in penalties),
        number_cell(sum(adjustment.points for adjustment in student.adjustments)),
        " ".join(dict.fromkeys(flag.id for flag in student.flags)),
        text_cell(student.source),
    ]
