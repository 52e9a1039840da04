"""Correct Minesweeper solutions, and small edits to them whose verdicts are known.

`edits/NAME.toml` holds a table for each edit of `solutions/NAME.cpp`:

- `replace`: pairs of old and new text. Each old text occurs once in the solution.
- `checks`: what the fault costs by the rubric, decided from the edit alone. A harmless edit
  has none.
- `masks`: edits that hide or cancel this one, or the other way round, so that the verdict of
  the two together is not the sum of their verdicts.
"""

import itertools
import random
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Edit:
    solution: str
    name: str
    checks: frozenset[str]
    replacements: tuple[tuple[str, str], ...]
    masks: frozenset[str]

    def __str__(self) -> str:
        return f"{self.solution}/{self.name}"


def _read_edits(path: Path) -> Iterator[Edit]:
    tables = tomllib.loads(path.read_text(encoding="utf-8"))
    for name, table in tables.items():
        if name != "format":
            yield Edit(
                solution=path.stem,
                name=name,
                checks=frozenset(table.get("checks", ())),
                replacements=tuple((old, new) for old, new in table["replace"]),
                masks=frozenset(table.get("masks", ())),
            )


SOLUTIONS: dict[str, str] = {
    path.stem: path.read_text(encoding="utf-8") for path in sorted(_HERE.glob("solutions/*.cpp"))
}
EDITS: list[Edit] = [
    edit for path in sorted(_HERE.glob("edits/*.toml")) for edit in _read_edits(path)
]


def apply(solution: str, edits: Iterable[Edit]) -> str:
    """The source of the solution named `solution`, with `edits` made."""
    changes = _changes(solution, edits)
    if _overlap(changes):
        raise ValueError(f"Two edits change the same text of {solution}.")
    source = SOLUTIONS[solution]
    for start, end, new in reversed(changes):
        source = source[:start] + new + source[end:]
    return source


def compatible(a: Edit, b: Edit) -> bool:
    """Whether a program can have both edits, and then has exactly the faults of both.

    Two faults of one check are kept apart: either could pass for the other, or undo it.
    """
    return (
        a.solution == b.solution
        and not a.checks & b.checks
        and b.name not in a.masks
        and a.name not in b.masks
        and not _overlap(_changes(a.solution, (a, b)))
    )


def combinations(count: int, seed: int) -> list[tuple[Edit, ...]]:
    """`count` different sets of two to five compatible faults, each set of one solution."""
    chance = random.Random(seed)
    found: dict[frozenset[Edit], tuple[Edit, ...]] = {}
    while len(found) < count:
        solution = chance.choice(list(SOLUTIONS))
        faults = [edit for edit in EDITS if edit.solution == solution and edit.checks]
        chosen: list[Edit] = []
        for _ in range(chance.randint(2, 5)):
            if faults:
                chosen.append(chance.choice(faults))
                faults = [fault for fault in faults if compatible(fault, chosen[-1])]
        if len(chosen) >= 2:
            found.setdefault(frozenset(chosen), tuple(chosen))
    return list(found.values())


def _changes(solution: str, edits: Iterable[Edit]) -> list[tuple[int, int, str]]:
    """Each replacement as (start, end, new text), in the order of the unedited source."""
    source = SOLUTIONS[solution]
    changes = []
    for edit in edits:
        if edit.solution != solution:
            raise ValueError(f"{edit} is not an edit of {solution}.")
        for old, new in edit.replacements:
            if source.count(old) != 1:
                raise ValueError(f"{edit}: {old!r} occurs {source.count(old)} times, not once.")
            start = source.index(old)
            changes.append((start, start + len(old), new))
    return sorted(changes)


def _overlap(changes: list[tuple[int, int, str]]) -> bool:
    return any(first[1] > second[0] for first, second in itertools.pairwise(changes))
