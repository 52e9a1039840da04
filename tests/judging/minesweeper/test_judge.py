"""What the judge tells about programs, and what it does with those that it cannot play."""

import json
import shutil

import pytest

from grader.assignment.load import load_assignment
from grader.errors import InputError
from grader.judging import load_judge
from grader.judging.minesweeper.reference_program import ReferenceProgram
from grader.judging.transcript_file import read_transcript
from grader.model.verdict import Grid
from tests.corpus import EDITS, SOLUTIONS, apply
from tests.corpus.grading import built, findings, judge, lost_checks


def edited(*names):
    return apply("structs", [e for e in EDITS if e.solution == "structs" and e.name in names])


def changed(old, new):
    assert old in SOLUTIONS["structs"]
    return SOLUTIONS["structs"].replace(old, new)


def by_check(found):
    return {finding.check: finding for finding in found.checks}


def marked_cells(blocks):
    grids = [block for block in blocks if isinstance(block, Grid)]
    return [cell.text for grid in grids for row in grid.rows for cell in row if cell.differs]


def test_failures_are_explained_with_their_shortest_game_and_can_be_replayed():
    source = edited(
        "peek-covers-an-opened-cell", "negative-coordinates-accepted", "misspelt-heading"
    )
    with built(source) as program:
        found = by_check(judge().judge(program, 0))
        [covered], [crash], [typo] = (
            found[check].failures for check in ("peek-opened", "coordinates", "wording")
        )
        for failure in (covered, crash, typo):
            assert judge().replay(program, failure.evidence.game).turns == failure.evidence.turns
    assert "covered, although it had been opened" in covered.summary
    assert "put back what the cell showed" in covered.hint
    assert len(covered.evidence.turns) == 9
    assert marked_cells(covered.evidence.actual) == ["X"]
    assert marked_cells(covered.evidence.expected)[0].isdigit()
    assert "field[row][col]" in source.split("\n")[crash.crash.line - 1]
    assert f"line {crash.crash.line} of main.cpp" in crash.summary
    assert [span.text for span in typo.evidence.actual[0].spans if span.differs] == ["surronding"]


def test_a_shown_solution_is_flagged_and_a_covered_board_is_not():
    assert [flag.id for flag in findings(edited("solution-shown-first"))[0].flags] == [
        "solution-shown"
    ]
    assert findings(SOLUTIONS["structs"])[0].flags == ()


def test_a_refusal_before_any_bomb_count_is_a_fault():
    source = changed('bombs: ";\n    cin >> bombs;', 'bombs: ";\n    bombs = 0;')
    assert lost_checks(findings(source)[0]) == {"bomb-count"}


def test_no_board_is_made_up_for_a_program_whose_open_does_nothing():
    [found] = findings(changed("over = openCell(field, row, col, safeLeft);", ""))
    assert [finding.check for finding in found.checks if finding.failures] == ["open"]


def test_mines_that_never_go_off_are_found_from_their_counts():
    source = changed("target.opened = true;", "target.opened = true; target.mine = false;")
    assert lost_checks(findings(source)[0]) == {"loss"}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("RandGen generator;", "RandGen generator; srand(__builtin_ia32_rdtsc());", "differently"),
        (
            "        cout << endl;\n    }\n}",
            "    }\n    cout << endl;\n}",
            "No board could be read",
        ),
    ],
)
def test_checks_that_need_a_board_are_blocked_when_none_can_be_learnt(old, new, cause):
    source = changed(old, new).replace("__builtin_ia32_rdtsc()", "ticks()")
    ticks = """#include <cstdlib>
    unsigned ticks() { unsigned long n;
    #ifdef __aarch64__
    asm volatile("mrs %0, cntvct_el0" : "=r"(n));
    #else
    n = __builtin_ia32_rdtsc();
    #endif
    return n; }
    """
    [found] = findings(ticks + source)
    judged = {"bomb-count", "menu-input", "coordinates", "exit", "wording"}
    assert lost_checks(found) == by_check(found).keys() - judged
    assert all(cause in by_check(found)[check].blocked_by for check in lost_checks(found))


def test_a_check_that_another_fault_blocks_names_it():
    [found] = findings(changed("            peek(field, row, col);", "field.at(99);"))
    assert lost_checks(found) == {"peek", "peek-opened"}
    assert "charged to the check peek" in by_check(found)["peek-opened"].blocked_by
    assert "crashed" in by_check(found)["peek-opened"].blocked_by


@pytest.mark.parametrize("habit", ["nothing", "recites", "answers from memory"])
def test_a_program_without_a_game_earns_next_to_nothing(habit, minesweeper, grader, tmp_path):
    run = read_transcript(minesweeper.folder / "transcripts" / "sample-1.txt")
    wait = "std::getline(std::cin, line);" if habit == "answers from memory" else ""
    body = [f"std::cout << {json.dumps(turn.output + chr(10))}; {wait}" for turn in run]
    (tmp_path / "main.cpp").write_text(
        "#include <iostream>\n#include <string>\n"
        f"int main() {{ std::string line; {'' if habit == 'nothing' else ''.join(body)} }}"
    )
    assert json.loads(grader("check", tmp_path, "--json").stdout)["score"] <= 5


@pytest.fixture
def copy(minesweeper, tmp_path):
    return shutil.copytree(minesweeper.folder, tmp_path / "copy")


def test_what_only_a_hidden_case_shows_is_hidden(copy):
    (copy / "cases" / "private.toml").write_text(
        'format = 1\ncheck = "open"\n[[cases]]\nname = "private"\nboard = "9x9"\n'
        'play = ["open safe"]\nhidden = true\n'
    )
    source = changed(
        '    cout << "Opening cell (', '    if (field.size() != 9) cout << "Opening cell ('
    )
    with built(source) as program:
        found = load_judge(load_assignment(copy)).judge(program, 0)
    assert lost_checks(found) == {"open"}
    assert [failure.hidden for failure in by_check(found)["open"].failures] == [True]


def test_messages_are_settings(copy):
    settings = copy / "assignment.toml"
    settings.write_text(settings.read_text().replace("Program exiting ...", "Bye"))
    assignment = load_assignment(copy)
    other = load_judge(assignment)
    assert not lost_checks(other.judge(ReferenceProgram(assignment.settings.messages), 0))
    assert lost_checks(judge().judge(ReferenceProgram(assignment.settings.messages), 0)) == {
        "wording"
    }
    assert ["sample-2" in problem for problem in other.verify(refresh=False)] == [True]
    assert other.verify(refresh=True) == other.verify(refresh=False) == []


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (
            "cases/open.toml",
            '"open safe"',
            '"open save"',
            r"cases\[1\]\.play: expected open to end",
        ),
        ("cases/open.toml", '"open safe"', '"dig safe"', r"cases\[1\]\.play: expected a move"),
        ("cases/open.toml", '"open"', '"opening"', "check: expected one of bomb-count"),
        ("cases/open.toml", "play =", "moves =", "unknown key"),
        ("cases/open.toml", "format = 1", "format = 2", "format: expected 1"),
        ("cases/open.toml", "open_heading", "title", r"cases\[2\]\.about: expected a message"),
        ("cases/win.toml", '"3x3"', '"three"', r"cases\[1\]\.board: expected rows x columns"),
        ("cases/win.toml", '"half"', "99", r"mines: expected 1 to 24"),
        ("cases/menu-input.toml", "type 6", "type 2", "play: expected invalid choices"),
        ("cases/bomb-count.toml", "bombs 0", "bombs 3", "play: expected invalid counts"),
        ("cases/exit.toml", '["exit"]', '["exit", "open safe"]', "none after exit"),
        ("assignment.toml", "{count}", "{n}", r"messages\.around: expected some words with"),
        ("assignment.toml", 'id = "win"', 'id = "victory"', r"checks\.id: expected one of"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_what_was_expected(copy, file, old, new, message):
    (copy / file).write_text((copy / file).read_text().replace(old, new))
    with pytest.raises(InputError, match=f"{file}: .*{message}"):
        load_judge(load_assignment(copy))


@pytest.mark.parametrize("name", ["", "reopen", "1/4,4", "1/4,4/0", "1/4,4/3/2/x", "1/999,9/3"])
def test_a_mistyped_game_is_a_wrong_call(name, minesweeper):
    with pytest.raises(InputError, match="Copy the whole command"):
        judge().replay(ReferenceProgram(minesweeper.settings.messages), name)
