"""The TA's last word: a CSV file of points that replace or add to the grader's."""

import re
from collections.abc import Sequence
from pathlib import Path

from rapidfuzz.distance import OSA

from grader.lms import Lms
from grader.model.assignment import PENALTIES
from grader.model.results import Absent
from grader.model.settings import Settings
from grader.model.submission import Submission
from grader.scoring import Override
from grader.spreadsheet import Sheet, parse_number, read_sheet
from grader.text import fold

_HEADINGS = {name: (name,) for name in ("student", "item", "points", "reason")}


def read_overrides(
    path: Path,
    settings: Settings,
    submissions: Sequence[Submission],
    absent: Sequence[Absent],
    lms: Lms,
) -> dict[str, list[Override]]:
    """The overrides of each student id. Any doubt about a row is an error that names it."""
    sheet = read_sheet(path, _HEADINGS, required=tuple(_HEADINGS))
    students = _StudentFinder(submissions, absent, lms)
    ids = {check.id for check in settings.checks} | set(PENALTIES)
    found: dict[str, dict[int, Override]] = {}
    for row in sheet.rows:
        try:
            student = students.find(sheet.cell(row, "student"))
            item = _item(sheet.cell(row, "item"), settings)
            points = _points(sheet.cell(row, "points"), item, settings)
            override = Override(item, points, _reason(sheet, row))
            _refuse_repeat(override, found.get(student, {}), sets_points=item in ids)
        except _RowError as error:
            raise sheet.error(row, str(error)) from error
        found.setdefault(student, {})[row] = override
    return {student: list(by_row.values()) for student, by_row in found.items()}


class _RowError(Exception):
    """What is wrong with a row."""


class _StudentFinder:
    """Finds students by id or name. A namesake who handed nothing in still makes a name shared."""

    def __init__(
        self, submissions: Sequence[Submission], absent: Sequence[Absent], lms: Lms
    ) -> None:
        self.lms = lms
        self.present = {submission.id for submission in submissions}
        people: list[Submission | Absent] = [*absent, *submissions]
        self.ids = {person.id.lower(): person.id for person in people}
        self.spellings = {fold(text): text for p in people for text in (p.id, p.name)}
        self.names: dict[str, list[str]] = {}
        for person in people:
            self.names.setdefault(fold(person.name), []).append(person.id)

    def find(self, text: str) -> str:
        key = fold(text).lstrip("'")
        if not key:
            raise _RowError("the student is missing; expected an id or a name.")
        by_id = self.ids.get(key) or self.ids.get(self.lms.participant_id(key))
        matches = [by_id] if by_id else self.names.get(key, [])
        if not matches:
            raise _RowError(f"unknown student {text!r}.{self._suggestion(key)}")
        if len(matches) > 1:
            raise _RowError(
                f"{len(matches)} students are named {text!r}; "
                f"use one of their ids: {', '.join(sorted(matches))}."
            )
        if matches[0] not in self.present:
            raise _RowError(
                f"{text!r} has no submission in this input. If they handed nothing in, "
                f"enter that grade in {self.lms.title} itself."
            )
        return matches[0]

    def _suggestion(self, key: str) -> str:
        nearest = min(self.spellings, key=lambda known: OSA.distance(key, known), default="")
        if OSA.distance(key, nearest) <= len(key) // 5:
            return f" Did you mean {self.spellings[nearest]!r}?"
        return " Use an id or a name from grades.csv."


def _item(text: str, settings: Settings) -> str:
    label = fold(text)
    if not label:
        raise _RowError("the item is missing; expected a check, a penalty or a label like style.")
    titles = {check.id: check.title for check in settings.checks} | dict.fromkeys(PENALTIES, "")
    if label in titles:
        return label
    meant = [id_ for id_, title in titles.items() if _resembles(label, id_) or label == fold(title)]
    if meant:
        nearest = min(meant, key=lambda id_: OSA.distance(label, id_))
        raise _RowError(
            f"the item {text!r} looks like a misspelling of {nearest!r}. "
            "Write that id to set its points, or a label less like it to add points."
        )
    return " ".join(text.split()).lower()


def _resembles(label: str, id_: str) -> bool:
    words = re.findall(r"[^\W_]+", label)
    letters, target = "".join(words), re.sub("[-_]", "", id_)
    return (
        OSA.distance(letters, target) <= 1 + len(target) // 8
        or sorted(words) == sorted(re.split("[-_]", id_))
        or (len(letters) >= 4 and target.startswith(letters))
        or re.fullmatch(rf"{target}(.?ing|ed|ness|penalty|check)", letters) is not None
    )


def _points(text: str, item: str, settings: Settings) -> float:
    points = parse_number(text)
    if points is None:
        raise _RowError(f"expected a number of points, got {text!r}.")
    total = settings.total_points
    worth = {check.id: check.points for check in settings.checks}
    if item in worth:
        low, high, meaning = 0.0, worth[item], "the points that the check earns"
    elif item in PENALTIES:
        low, high, meaning = 0.0, total, "the points that the penalty takes"
    else:
        low, high, meaning = -total, total, "the points to add"
    if not low <= points <= high:
        raise _RowError(
            f"impossible points for {item}: expected {low:g} to {high:g}, {meaning}, got {text}."
        )
    return points


def _reason(sheet: Sheet, row: int) -> str:
    """The reason, with the pieces that an unquoted comma split off it."""
    reason, surplus = sheet.cell(row, "reason"), sheet.rows[row][len(sheet.header) :]
    if sheet.delimiter == "," and re.fullmatch(r"\d\d?", reason):
        points = sheet.cell(row, "points")
        raise _RowError(
            f"the points may be {points} or {points}.{reason}; write decimals with a point, "
            "and a reason in words."
        )
    if surplus and sheet.columns["reason"] != len(sheet.header) - 1:
        raise _RowError(f"it has more cells than the header; quote any with {sheet.delimiter!r}.")
    return f"{sheet.delimiter} ".join([reason, *(cell.strip() for cell in surplus)])


def _refuse_repeat(new: Override, earlier: dict[int, Override], *, sets_points: bool) -> None:
    for row, old in earlier.items():
        same = (old.points, old.reason) == (new.points, new.reason)
        if old.item == new.item and (sets_points or same):
            raise _RowError(f"row {row} already gives this student's {new.item}; keep one.")
