"""Finding students on a roster when no id of the LMS's tells, and naming them in notices."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol, TypeVar

from grader.model.submission import Submission
from grader.text import fold


class Person(Protocol):
    """A row of a roster."""

    @property
    def participant(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def username(self) -> str: ...


Row = TypeVar("Row", bound=Person)


def with_plain_matches(
    matched: Mapping[str, Row], submissions: Sequence[Submission], rows: Sequence[Row]
) -> dict[str, Row]:
    """`matched` and the submissions from outside a download: by username, else a unique name."""
    found = dict(matched)
    plain = [submission for submission in submissions if not submission.participant]
    _pair(found, {s.id: s.id for s in plain}, rows, lambda row: row.username)
    _pair(found, {s.id: s.name for s in plain}, rows, lambda row: row.name)
    return found


def _pair(
    found: dict[str, Row], keys: Mapping[str, str], rows: Sequence[Row], of: Callable[[Row], str]
) -> None:
    by_key = {fold(of(row)): row for row in rows}
    on_roster = Counter(fold(of(row)) for row in rows)
    handed_in = Counter(map(fold, keys.values()))
    taken = set(found.values())
    for id_, text in keys.items():
        key = fold(text)
        if key and on_roster[key] == handed_in[key] == 1 and by_key[key] not in taken:
            found.setdefault(id_, by_key[key])


def letters(name: str) -> str:
    """What is left of a name whichever way an LMS tidies it for a file name."""
    return "".join(filter(str.isalnum, fold(name)))


def same_name(a: str, b: str) -> bool:
    """Whether two spellings are of one name, in either order of first and last."""
    return sorted(letters(a)) == sorted(letters(b))


def list_notices(lists: Mapping[str, Iterable[Person | Submission]]) -> list[str]:
    """A sentence for each heading that has anyone under it."""
    named = {heading: ", ".join(map(named_in_notice, people)) for heading, people in lists.items()}
    return [f"{heading}: {names}." for heading, names in named.items() if names]


def named_in_notice(person: Person | Submission) -> str:
    """A name, with the id that tells namesakes apart."""
    id_ = person.id if isinstance(person, Submission) else person.participant
    return f"{person.name} ({id_})" if person.name and person.name != id_ else id_
