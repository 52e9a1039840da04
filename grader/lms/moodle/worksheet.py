"""Moodle's offline grading worksheet, from an English or a Turkish site."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.errors import InputError
from grader.model.submission import Submission
from grader.spreadsheet import Sheet, parse_number, read_sheet
from grader.text import fold

HEADINGS = {
    "identifier": ("Identifier", "Tanımlayıcı"),
    "name": ("Full name", "Tam adı", "Tam ad", "Adı Soyadı", "Ad Soyad"),
    "email": ("Email address", "Email", "E-posta adresi", "E-posta"),
    "status": ("Status", "Durum"),
    "grade": ("Grade", "Not", "Puan"),
    "maximum": ("Maximum Grade", "Enyüksek not", "Maksimum not", "En yüksek puan"),
    "changeable": ("Grade can be changed", "Not değiştirilebilir"),
    "submitted": ("Last modified (submission)", "Son düzenleme (gönderim)"),
    "graded": ("Last modified (grade)", "Son düzenleme (not)"),
    "comment": ("Feedback comments", "Geribildirim yorumları", "Geri bildirim açıklamaları"),
}
REQUIRED = ("identifier", "grade")


@dataclass(frozen=True)
class WorksheetRow:
    """One participant. `number` is the row's number in a spreadsheet."""

    number: int
    participant: str
    name: str
    email: str
    status: str
    submitted: str
    maximum: float | None
    locked: bool


@dataclass(frozen=True)
class Worksheet:
    """The participants, and the sheet that they came from, to be filled in."""

    sheet: Sheet
    rows: tuple[WorksheetRow, ...]

    def match(self, submissions: Sequence[Submission]) -> dict[str, WorksheetRow]:
        """Each submission's row, by id: by participant number, else email, else a unique name."""
        by_number = {row.participant: row for row in self.rows}
        matched = {
            s.id: by_number[s.participant] for s in submissions if s.participant in by_number
        }
        others = [s for s in submissions if not s.participant]
        self._pair(matched, others, lambda s: s.id, lambda row: row.email.partition("@")[0])
        self._pair(matched, others, lambda s: s.name, lambda row: row.name)
        return matched

    def _pair(
        self,
        matched: dict[str, WorksheetRow],
        submissions: list[Submission],
        of_submission: Callable[[Submission], str],
        of_row: Callable[[WorksheetRow], str],
    ) -> None:
        rows = {fold(of_row(row)): row for row in self.rows}
        on_sheet = Counter(fold(of_row(row)) for row in self.rows)
        handed_in = Counter(fold(of_submission(s)) for s in submissions)
        taken = set(matched.values())
        for submission in submissions:
            key = fold(of_submission(submission))
            if key and on_sheet[key] == handed_in[key] == 1 and rows[key] not in taken:
                matched.setdefault(submission.id, rows[key])


def read_worksheet(path: Path) -> Worksheet:
    """Read the worksheet, as Moodle exports it or as a spreadsheet has saved it since."""
    sheet = read_sheet(path, HEADINGS, REQUIRED)
    rows: dict[str, WorksheetRow] = {}
    for number in sheet.rows:
        if _is_note(sheet, number):
            continue
        row = _row(sheet, number)
        if first := rows.get(row.participant):
            raise sheet.error(
                number, f"participant {row.participant} is also in row {first.number}."
            )
        rows[row.participant] = row
    if not rows:
        raise InputError(f"{path}: the worksheet lists no participants.")
    return Worksheet(sheet, tuple(rows.values()))


def _participant_number(identifier: str) -> str:
    """The number in `Participant 123` or `Katılımcı123`; empty if it is not of that form."""
    found = re.fullmatch(r"(?:[^\W\d]|[ ?'])*([0-9]{1,18})(?:[.,]0+)?", fold(identifier))
    return str(int(found[1])) if found else ""


def _participant(sheet: Sheet, number: int) -> str:
    return _participant_number(sheet.cell(number, "identifier"))


def _is_note(sheet: Sheet, number: int) -> bool:
    """Whether a row is a remark or a total that someone added to the table."""
    if sum(bool(cell.strip()) for cell in sheet.rows[number]) == 1 and "maximum" in sheet.columns:
        return True
    return not _participant(sheet, number) and not sheet.cell(number, "status")


def _row(sheet: Sheet, number: int) -> WorksheetRow:
    if len(sheet.rows[number]) > len(sheet.header):
        raise sheet.error(
            number, f"it has more cells than the header; quote any cell with {sheet.delimiter!r}."
        )
    participant = _participant(sheet, number)
    if not participant:
        got = sheet.cell(number, "identifier")
        raise sheet.error(number, f"expected an Identifier such as 'Participant 123', got {got!r}.")
    maximum = parse_number(sheet.cell(number, "maximum"))
    if "maximum" in sheet.columns and (maximum is None or maximum <= 0):
        got = sheet.cell(number, "maximum")
        raise sheet.error(number, f"expected a Maximum Grade above 0, got {got!r}.")
    return WorksheetRow(
        number,
        participant,
        name=sheet.cell(number, "name"),
        email=sheet.cell(number, "email"),
        status=sheet.cell(number, "status"),
        submitted=sheet.cell(number, "submitted"),
        maximum=maximum,
        locked=fold(sheet.cell(number, "changeable")) in ("no", "hayir", "false"),
    )
