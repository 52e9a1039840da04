"""What comparing the worksheet with the submissions shows."""

from collections.abc import Iterable, Mapping, Sequence

from grader.errors import InputError
from grader.lms.moodle.status import says_submitted
from grader.lms.moodle.worksheet import HEADINGS, Row, Worksheet
from grader.model.results import Absent
from grader.model.submission import Submission

_LACKS = {
    "graded": "Moodle will not import it; download the worksheet again",
    "maximum": "grades were not scaled",
    "comment": "no comments were written",
}


def absentees(worksheet: Worksheet, matched: Mapping[str, Row]) -> tuple[Absent, ...]:
    """The participants who have no submission."""
    return tuple(Absent(row.participant, row.name) for row in _unmatched(worksheet, matched))


def roster_notices(
    worksheet: Worksheet, submissions: Sequence[Submission], matched: Mapping[str, Row]
) -> list[str]:
    """What would keep a grade from reaching Moodle."""
    if submissions and not matched:
        raise InputError(
            f"{worksheet.sheet.path}: none of its participants is among the submissions. "
            "Download the worksheet and the submissions from the same assignment."
        )
    lost = [row for row in _unmatched(worksheet, matched) if says_submitted(row.status)]
    lists = {
        "Not on the worksheet, so enter their grades in Moodle yourself": [
            _named(s.name, s.id) for s in submissions if s.id not in matched
        ],
        "Submitted in Moodle but missing from the download, so not graded": _names(lost),
        "Moodle will not change these locked grades": _names(
            row for row in matched.values() if row.locked
        ),
    }
    return [f"{what}: {', '.join(names)}." for what, names in lists.items() if names] + [
        f"The worksheet has no {HEADINGS[key][0]} column, so {effect}."
        for key, effect in _LACKS.items()
        if key not in worksheet.sheet.columns
    ]


def _unmatched(worksheet: Worksheet, matched: Mapping[str, Row]) -> list[Row]:
    taken = set(matched.values())
    return [row for row in worksheet.rows if row not in taken]


def _names(rows: Iterable[Row]) -> list[str]:
    return [_named(row.name, row.participant) for row in rows]


def _named(name: str, id_: str) -> str:
    return f"{name} ({id_})" if name and name != id_ else id_
