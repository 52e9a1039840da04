"""The two files that go back to Moodle: the filled-in worksheet and the zip of reports."""

import html
import io
import re
import zipfile
from collections.abc import Callable, Mapping
from decimal import ROUND_HALF_UP, Decimal

from grader.lms.moodle.worksheet import Worksheet, WorksheetRow
from grader.model.results import StudentResult
from grader.spreadsheet import csv_bytes, number_cell, text_cell
from grader.text import fold

_OPENING, _CLOSING = "Autograder:", "The attached report has the details."
_OUR_COMMENT = re.compile(rf"\s*{_OPENING}.*?{re.escape(_CLOSING)}", re.DOTALL)
_STATUS_SENTENCES = {
    "no-build": "The program does not compile.",
    "rejected": "The upload could not be graded.",
}


def filled_in(worksheet: Worksheet, students: Mapping[WorksheetRow, StudentResult]) -> bytes:
    """The TA's cells, in the format that Moodle exports and expects back by default."""
    sheet = worksheet.sheet
    grade, comment = sheet.columns["grade"], sheet.columns.get("comment")
    lines = [list(sheet.header)]
    for row in worksheet.rows:
        # Moodle reads the comment back, so the TA's own is never altered.
        cells = [c if i == comment else text_cell(c) for i, c in enumerate(sheet.rows[row.number])]
        if student := students.get(row):
            cells[grade] = scaled_grade(student, row).replace(".", _decimal_mark(worksheet, row))
            if comment is not None and student.score is not None:
                own = _OUR_COMMENT.sub("", cells[comment]).strip()
                cells[comment] = f"{own} {_comment(student)}".strip()
        lines.append(cells)
    return csv_bytes(lines)


def scaled_grade(student: StudentResult, row: WorksheetRow) -> str:
    """Scaled to the Maximum Grade and no higher, since Moodle skips a grade above it."""
    if student.score is None:
        return ""
    maximum = Decimal(str(row.maximum or student.max_score))
    scaled = Decimal(str(student.score)) * maximum / Decimal(str(student.max_score))
    return number_cell(float(min(scaled.quantize(Decimal("0.01"), ROUND_HALF_UP), maximum)))


def _decimal_mark(worksheet: Worksheet, row: WorksheetRow) -> str:
    """The site's own. A comma on an English worksheet is the spreadsheet's doing."""
    sheet = worksheet.sheet
    english = fold(sheet.header[sheet.columns["identifier"]]) == "identifier"
    return "." if english or "." in sheet.cell(row.number, "maximum") else ","


def _comment(student: StudentResult) -> str:
    """A line of HTML that quotes nothing that the student wrote."""
    sentences = [f"{_OPENING} {number_cell(student.score)}/{number_cell(student.max_score)}."]
    if student.status in _STATUS_SENTENCES:
        sentences.append(_STATUS_SENTENCES[student.status])
    elif lost := [check.id for check in student.checks if check.points < check.max_points]:
        more = f" and {len(lost) - 4} more" if len(lost) > 4 else ""
        sentences.append(f"Points lost on {', '.join(lost[:4])}{more}.")
    extras = [f"{p.id} -{number_cell(p.points)}" for p in student.penalties if p.points]
    extras += [f"{a.id} {a.points:+g}" for a in student.adjustments if a.points]
    if extras:
        sentences.append(f"Also: {', '.join(extras)}.")
    return html.escape(" ".join([*sentences, _CLOSING]))


def feedback_zip(
    students: Mapping[WorksheetRow, StudentResult], report: Callable[[str], bytes | None]
) -> bytes:
    """The report of each student who has a score and a report."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for row, student in students.items():
            page = report(student.id)
            if student.score is None or page is None:
                continue
            name = f"{_name_part(student.name)}_{row.participant}_assignsubmission_file_report.html"
            # A ZipInfo has a fixed date, so an unchanged class gives an unchanged file.
            info = zipfile.ZipInfo(name)
            info.external_attr = 0o644 << 16
            archive.writestr(info, page, zipfile.ZIP_DEFLATED, compresslevel=1)
    return data.getvalue()


def _name_part(name: str) -> str:
    """Moodle splits the file's name at underscores and goes by the number alone."""
    words = re.sub(r"[^\w'.-]|_|\.{2,}", " ", name).split()
    return " ".join(words)[:50].strip(" .-") or "Participant"
