"""The quick part of the fault set. `python -m benchmarks.faults` runs all of it."""

import pytest

from tests.corpus import EDITS, SOLUTIONS, apply, combinations
from tests.corpus.grading import findings, lost_checks

BY_NAME = {str(edit): edit for edit in EDITS}
QUICK = """
    flood/clears-the-screen-before-each-move layers/solution-beside-the-first-board
    layers/turkish-greeting-in-code-page-1254 monolith/messages-broken-over-lines
    stdio/one-error-for-each-letter structs/no-space-between-cells structs/waits-for-enter
    structs/column-numbers-and-rules-around-the-board structs/board-again-before-every-menu
    structs/progress-under-each-board structs/no-win-after-a-zero
    structs/cells-named-by-joined-digits
    structs/too-many-message-for-zero layers/one-mine-too-many monolith/draw-past-the-end-crashes
    structs/one-mine-a-row-and-hangs-with-more layers/forgotten-srand
    structs/first-cell-never-mined structs/eight-shown-as-seven flood/peeked-count-is-one-too-high
    layers/wrong-counts-on-one-column structs/crash-on-thin-boards
    structs/three-refused-after-a-bad-choice stdio/symbol-at-menu-prints-for-ever
    structs/coordinates-count-from-one structs/last-row-and-column-refused
    structs/peek-counts-toward-the-win flood/peek-covers-an-opened-cell flood/flood-skips-diagonals
    monolith/only-the-latest-cell-stays-open structs/reopening-counts flood/no-arrangement
    structs/win-after-loss-with-one-cell-left structs/win-one-cell-early stdio/win-never
    structs/exit-is-silent structs/everything-reworded structs/zero-is-a-blank
""".split()  # noqa: SIM905


def test_the_quick_part_fails_every_check(minesweeper):
    failed = {check for name in QUICK for check in BY_NAME[name].checks}
    assert failed == {check.id for check in minesweeper.settings.checks}


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_correct_solution_passes_every_case(name):
    for found in findings(SOLUTIONS[name], seeds=(0, 1)):
        assert {case.status for check in found.checks for case in check.cases} == {"passed"}


@pytest.mark.parametrize("name", QUICK)
def test_an_edit_costs_exactly_its_own_checks(name):
    edit = BY_NAME[name]
    [found] = findings(apply(edit.solution, [edit]))
    assert lost_checks(found) == edit.checks
    assert all(failure.evidence.game for check in found.checks for failure in check.failures)
    if "everything" not in name:
        assert sum(len(check.failures) for check in found.checks) == len(edit.checks)


@pytest.mark.parametrize("edits", combinations(6, seed=0), ids=lambda e: "+".join(map(str, e)))
def test_several_faults_cost_exactly_their_own_checks(edits):
    [found] = findings(apply(edits[0].solution, edits))
    assert lost_checks(found) == {check for edit in edits for check in edit.checks}
