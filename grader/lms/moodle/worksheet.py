"""Moodle's offline grading worksheet, from an English or a Turkish site."""

import re
from dataclasses import dataclass
from pathlib import Path

from grader.errors import InputError
from grader.lms.uploading import parse_maximum
from grader.spreadsheet import MissingColumnError, Sheet, read_sheet
from grader.text import fold

HEADINGS = {
    "identifier": ("Identifier", "Tanımlayıcı"),
    "name": ("Full name", "Tam adı", "Tam ad", "Adı Soyadı", "Ad Soyad"),
    "email": ("Email address", "Email", "E-posta adresi", "E-posta"),
    "status": ("Status", "Durum"),
    "group": ("Group", "Grup"),
    "due": ("Due date", "Son teslim tarihi"),
    "scale": ("Scale", "Ölçek"),
    "grade": ("Grade", "Not", "Puan"),
    "maximum": ("Maximum Grade", "Maximum grade", "Enyüksek not", "Maksimum not", "En yüksek puan"),
    "changeable": ("Grade can be changed", "Not değiştirilebilir"),
    "submitted": ("Last modified (submission)", "Son düzenleme (gönderim)"),
    "graded": ("Last modified (grade)", "Son düzenleme (not)"),
    "comment": (
        "Feedback comments",
        "Geri bildirim yorumları",
        "Geribildirim yorumları",
        "Geri bildirim açıklamaları",
    ),
}
REQUIRED = ("identifier", "grade")

_OTHER_LANGUAGE = (
    "Moodle writes the headings in your language on the site, and only English and Turkish are "
    "read. For any other, choose English under Preferences, Preferred language; then download "
    "the worksheet again, and keep that language until you have uploaded it."
)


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
    group: str
    due: str
    """The participant's own due date, which Moodle exports once anyone has an override."""

    @property
    def username(self) -> str:
        """The part of the email address before `@`."""
        return self.email.partition("@")[0]


@dataclass(frozen=True)
class Worksheet:
    """The participants, and the sheet that they came from, to be filled in."""

    sheet: Sheet
    rows: tuple[WorksheetRow, ...]

    @property
    def is_turkish(self) -> bool:
        """Whether it came from a Turkish site, and not from an English one."""
        return "identifier" not in fold(self.sheet.header[self.sheet.columns["identifier"]])

    @property
    def has_scale(self) -> bool:
        """Whether the assignment is graded in words, such as Pass and Fail."""
        return "scale" in self.sheet.columns and "maximum" not in self.sheet.columns


def read_worksheet(path: Path) -> Worksheet:
    """Read the worksheet, as Moodle exports it or as a spreadsheet has saved it since."""
    try:
        sheet = read_sheet(path, HEADINGS, REQUIRED)
    except MissingColumnError as error:
        raise InputError(f"{error} {_OTHER_LANGUAGE}") from error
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
        got = sheet.cell(number, "identifier")[:80]
        raise sheet.error(number, f"expected an Identifier such as 'Participant 123', got {got!r}.")
    maximum = parse_maximum(sheet.cell(number, "maximum"))
    if "maximum" in sheet.columns and maximum is None:
        got = sheet.cell(number, "maximum")[:80]
        raise sheet.error(
            number, f"expected a Maximum Grade above 0, such as 1000 or 12.5, got {got!r}."
        )
    return WorksheetRow(
        number,
        participant,
        name=sheet.cell(number, "name"),
        email=sheet.cell(number, "email"),
        status=sheet.cell(number, "status"),
        submitted=sheet.cell(number, "submitted"),
        maximum=maximum,
        locked=fold(sheet.cell(number, "changeable")) in ("no", "hayir", "false"),
        group=sheet.cell(number, "group"),
        due=sheet.cell(number, "due").strip("-'"),
    )
