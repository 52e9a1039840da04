"""The class that the speed benchmark grades."""

import functools
import random
import re
from pathlib import Path

from grader.assignment.load import load_assignment
from tests.corpus import EDITS, SOLUTIONS, Edit, apply, combinations

# Of 25 published solutions of this homework, 6 were right. Most of the rest had several faults.
RIGHT_SHARE = 0.24
ONE_FAULT_SHARE = 0.30


# Where in the solution `structs` a program may hang so that it does in every game.
_HANG_BEFORE = (
    "int rows, cols;\n",
    "Cell blank =",
    "placeMines(field, rows",
    "Cell & target",
    "return 0;",
)


def hanging_programs() -> list[str]:
    """Programs that spin at the start, after the size, after the bombs, on opening, at the end."""
    spin = "for (volatile int spin = 0; spin < 1;); "
    return [SOLUTIONS["structs"].replace(place, spin + place) for place in _HANG_BEFORE]


def choose_programs(count: int, seed: int = 0) -> list[tuple[Edit, ...]]:
    """The edits of `count` programs: harmless ones, single faults, and two to five faults."""
    chance = random.Random(seed)
    right = chance.choices([e for e in EDITS if not e.checks], k=round(count * RIGHT_SHARE))
    single = chance.choices([e for e in EDITS if e.checks], k=round(count * ONE_FAULT_SHARE))
    programs = [(edit,) for edit in (*right, *single)]
    programs += combinations(count - len(programs), seed)
    chance.shuffle(programs)
    return programs


def write_class(folder: Path, programs: list[tuple[Edit, ...]]) -> dict[str, frozenset[str]]:
    """Write a folder for each program, no two alike. Returns the checks that each should fail."""
    faults = {}
    for number, edits in enumerate(programs):
        name = f"student{number:04}"
        write_program(folder / name, f"// Written by {name}\n{apply(edits[0].solution, edits)}")
        faults[name] = frozenset().union(*(edit.checks for edit in edits))
    return faults


def write_program(folder: Path, source: str) -> Path:
    """A student who uses a course library hands it in, as the handout asks."""
    folder.mkdir(parents=True)
    (folder / "main.cpp").write_text(source, encoding="utf-8")
    used = re.findall(r'#include "(\w+)\.h"', source)
    for name, data in _provided().items():
        if Path(name).stem in used:
            # A course's own copy will not be ours to the byte.
            (folder / name).write_bytes(b"// From the course's page.\n" + data)
    return folder


@functools.cache
def _provided() -> dict[str, bytes]:
    return load_assignment("minesweeper").provided
