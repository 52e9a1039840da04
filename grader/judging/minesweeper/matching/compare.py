"""All the differences between one reply and the reference's."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.judging.minesweeper.matching.alignment import (
    ALIKE,
    Alignment,
    Heard,
    align,
    has_covered_cell,
)
from grader.judging.minesweeper.matching.cells import cell_differences, has_blank_zeros
from grader.judging.minesweeper.matching.dialect import REFUSALS, Dialect
from grader.judging.minesweeper.matching.difference import (
    BOARD,
    ORDER,
    SOLUTION,
    SYMBOLS,
    Difference,
    Symptom,
)
from grader.judging.minesweeper.matching.flow import flow_difference
from grader.judging.minesweeper.matching.phrases import Catalog
from grader.judging.minesweeper.matching.reading import Reading, Said
from grader.judging.minesweeper.steps import SETTING_UP, Act, Step
from grader.model.program import State
from reference.screen import Say, Show

# These messages follow inputs of several checks, so their absence is not the input's fault.
_MISSED_BY = {
    "dimensions": "wording",
    "bombs": "bomb-count",
    "menu": "menu-input",
    "coordinates": "coordinates",
}
_MOVES_THE_WIN = {Symptom.WON_EARLY: Symptom.UNCOVERED, Symptom.NO_WIN: Symptom.COVERED_AGAIN}
_MISPLACED_BY = {
    "too_many": "bomb-count",
    "too_few": "bomb-count",
    "bad_choice": "menu-input",
    "out_of_range": "coordinates",
}


class Comparison(NamedTuple):
    """A reply's differences, and what was found in it."""

    differences: tuple[Difference, ...]
    found: Alignment


def compare(
    step: Step, state: State, reading: Reading, catalog: Catalog, dialect: Dialect
) -> Comparison:
    """Compare a reply. Once the games have parted, little else is told."""
    found = align(step.due, reading, catalog, dialect)
    flow = flow_difference(step, state, reading, found, dialect)
    if flow and flow.fatal:
        return Comparison(_parting(step, flow, reading, found, dialect), found)
    differences = list(_boards(step, reading, found, dialect))
    for part in step.due:
        if isinstance(part, Say):
            differences += _message(step, part, found, catalog, dialect, differences)
    if flow:
        differences.append(flow)
    else:
        differences += _misplaced(step, reading, found, dialect)
    if _out_of_order(step, found):
        differences.append(Difference(Symptom.SWAPPED, "wording", ORDER))
    return Comparison(tuple(differences), found)


def _parting(
    step: Step, flow: Difference, reading: Reading, found: Alignment, dialect: Dialect
) -> tuple[Difference, ...]:
    """A win at the wrong time is told with the wrongly opened cells that may have caused it."""
    cause = _MOVES_THE_WIN.get(flow.symptom)
    if cause is None:
        return (flow,)
    cells = list(_boards(step, reading, found, dialect))
    if astray := [d for d in cells if d.fatal]:
        return tuple(astray)
    in_play = all(has_covered_cell(picture, dialect) for picture in found.pictures.values())
    return (*(d for d in cells if d.symptom is cause and in_play), flow)


def _boards(
    step: Step, reading: Reading, found: Alignment, dialect: Dialect
) -> Iterator[Difference]:
    shows = [(place, part) for place, part in enumerate(step.due) if isinstance(part, Show)]
    for (place, show), topic in zip(shows, (BOARD, SOLUTION), strict=False):
        differences = [Difference(Symptom.MISSING, step.act.check, topic)]
        if place in found.pictures:
            differences = cell_differences(step, show, found.pictures[place], dialect, topic)
        if differences and has_blank_zeros(show, reading):
            # Only beside a count that is shown is a gap sure to stand for 0.
            printed = ("".join(line.text.split()) for line in reading.wordless)
            sure = any(len(row) < len(show.rows[0]) and re.search("[1-8]", row) for row in printed)
            differences = [
                Difference(Symptom.SYMBOL, "wording", SYMBOLS, wanted="0", got=" ")
            ] * sure
        yield from differences


def _message(
    step: Step,
    say: Say,
    found: Alignment,
    catalog: Catalog,
    dialect: Dialect,
    so_far: list[Difference],
) -> list[Difference]:
    heard = found.heard.get(say.key)
    # Without its board, a move's own text is more likely an objection than a reworded heading.
    objects = (
        heard is not None
        and bool(say.values)
        and not found.pictures
        and catalog.likeness(heard.text, say.key) < ALIKE
    )
    if heard is None or objects:
        check = _MISSED_BY.get(say.key, step.act.check)
        return [Difference(Symptom.MISSING, check, say.key, wanted=say.text(catalog.messages))]
    wording = [] if heard.exact else [_rewording(say, heard, catalog)]
    count_is_shown = all(d.symptom is not Symptom.MINE_SHOWN for d in so_far)
    return [*wording, *_wrong_numbers(step, say, heard, dialect, count_is_shown)]


def _rewording(say: Say, heard: Heard, catalog: Catalog) -> Difference:
    """Only the sentences that differ are quoted."""
    right = [item for item in heard.items if isinstance(item, Said) and item.exact]
    lacking = [p.text for p in catalog.phrases[say.key] if all(it.phrase is not p for it in right)]
    wanted = " ".join(lacking).format_map(dict(say.values))
    got = Heard([item for item in heard.items if item not in right], False).text
    return Difference(Symptom.REWORDED, "wording", say.key, wanted=wanted, got=got)


def _wrong_numbers(
    step: Step, say: Say, heard: Heard, dialect: Dialect, count_is_shown: bool
) -> Iterator[Difference]:
    if not say.values or step.cell is None:
        return
    given = _numbers(heard, say)
    axes = dialect.axes(step.peeking)
    if "row" in given and "column" in given:
        named = f"({given['row']},{given['column']})"
        if named not in {f"({r},{c})" for r, c in (step.cell, axes.spell(step.cell))}:
            yield Difference(Symptom.WRONG_CELL, step.act.check, say.key, got=named)
    count = str(dict(say.values).get("count"))
    if count_is_shown and given.get("count", count) != count:
        is_mine = dialect.symbol(given["count"]) == "B"
        symptom = Symptom.MINE_SHOWN if is_mine else Symptom.WRONG_COUNT
        check = step.act.check if is_mine else "neighbour-counts"
        yield Difference(symptom, check, say.key, False, (step.cell,), count, given["count"])


def _numbers(heard: Heard, say: Say) -> dict[str, str]:
    """The numbers of a message. In a reworded one, only a count can be told for sure."""
    if heard.exact:
        return {
            k: v for item in heard.items if isinstance(item, Said) for k, v in item.numbers.items()
        }
    values = dict(say.values)
    left = re.findall(r"\d+", heard.text)
    if "count" not in values or (str(values["count"]) in left and len(left) != 3):
        return {}
    if len(left) == 3 and all(str(values[name]) in left for name in ("row", "column")):
        left.remove(str(values["row"]))
        if str(values["column"]) in left:
            left.remove(str(values["column"]))
    return {"count": left[0]} if len(left) == 1 else {}


def _misplaced(
    step: Step, reading: Reading, found: Alignment, dialect: Dialect
) -> Iterator[Difference]:
    """The handout's messages where none is due."""
    for item in found.spare_said:
        key = item.phrase.key
        repeat = key == "menu" and (step.act is Act.BAD_CHOICE or key in found.heard)
        repeat = repeat or (key == "bad_choice" and step.act is Act.BAD_CHOICE)
        before_menu = step.act in SETTING_UP and (step.act is Act.START or key not in REFUSALS)
        if key and not repeat and not before_menu:
            check = _MISPLACED_BY.get(key, step.act.check)
            yield Difference(Symptom.MISPLACED, check, key, got=" ".join(item.text.split()))
    if step.act is Act.LOSE:
        for text in dialect.own_wins(reading):
            yield Difference(Symptom.MISPLACED, "loss", "won", got=text.text)


def _out_of_order(step: Step, found: Alignment) -> bool:
    items = [item for place in range(len(step.due)) for item in found.items(step.due, place)]
    # A sentence that stands for two messages is listed twice.
    starts = list(dict.fromkeys(item.start for item in items))
    return starts != sorted(starts)
