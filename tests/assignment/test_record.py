import sys
from pathlib import Path

import pexpect
import pytest

from grader.assignment.folders import files_under
from grader.assignment.load import load_assignment
from grader.assignment.rubric import even_shares
from grader.judging.transcripts.cases import read_cases

TRANSCRIPT = "transcript format 1\n| Numbers:\n> 1 2\n| Sum: 3\n| Numbers:\n"


def cases():
    return {case.name: case for case in read_cases(load_assignment("hw"))}


def points():
    return {check.id: check.points for check in load_assignment("hw").settings.checks}


def at_keyboard(name):
    command = ["-m", "grader", "record", "hw", name]
    return pexpect.spawn(sys.executable, command, encoding="utf-8", timeout=60)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_piped_input_becomes_readable_files(cli, start, encoding):
    folder = start()
    said = cli("record hw one", "1 2\r\nquit\r\nunread\r\n".encode(encoding))
    assert "Numbers: 1 2\nSum: 3\n" in said
    assert "1 more of the lines" in said
    assert cases()["one"].file.inputs == ("1 2", "quit")
    assert (folder / "transcripts/one.txt").read_text() == TRANSCRIPT + "> quit\n"


def test_recording_at_the_keyboard(start):
    folder = start()
    with at_keyboard("typed") as terminal:
        terminal.expect_exact("Numbers: ")
        terminal.sendline("1\x1b[D")
        terminal.expect_exact("Type the line again")
        terminal.sendline("1 2")
        terminal.expect(r"Sum: 3\s+Numbers: ")
        terminal.sendeof()
        terminal.expect_exact("still waiting")
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 0
    assert (folder / "transcripts/typed.txt").read_text() == TRANSCRIPT + "> (still waiting)\n"


def test_ctrl_c_records_nothing(start):
    before = files_under(start())
    with at_keyboard("typed") as terminal:
        terminal.expect_exact("Numbers: ")
        terminal.sendintr()
        terminal.expect(pexpect.EOF)
    assert "Traceback" not in terminal.before
    assert files_under(Path("hw")) == before


def test_points_are_shared_until_the_ta_sets_them(cli, start):
    settings = start() / "assignment.toml"
    for options in ("a", "b --check sums", "c --check sums", "D"):
        cli(f"record hw {options}", "quit")
    assert points() == {"a": 33.5, "sums": 33.5, "d": 33}
    assert "# Whitespace is always free" in settings.read_text()
    settings.write_text(settings.read_text().replace("33.5", "40").replace("33", "20"))
    assert "--check with one of: a, sums, d" in cli("record hw e", "quit", code=2)
    cli("record hw e --check d", "quit")
    assert points() == {"a": 40, "sums": 40, "d": 20}


@pytest.mark.parametrize(("total", "count"), [(100, 7), (100, 300), (10, 9), (2.25, 2)])
def test_even_shares_add_up(total, count):
    shares = even_shares(total, count)
    assert sum(shares) == pytest.approx(total)
    assert 0 < min(shares) >= max(shares) * 0.75


def test_a_case_is_replaced_only_on_request_and_stays_hidden(cli, start):
    start()
    cli("record hw one --hidden --check sums", "1\nquit")
    assert "--replace" in cli("record hw ONE", "quit", code=2)
    assert cases()["one"].file.inputs == ("1", "quit")
    cli("record hw one --replace", "quit")
    file = cases()["one"].file
    assert (file.inputs, file.hidden, file.check) == (("quit",), True, "sums")


def test_each_case_keeps_the_data_file_it_was_recorded_with(cli, start):
    start("print(open('in.txt', newline='').read().split('\\n'))")
    Path("in.txt").write_bytes(b"\xef\xbb\xbfa\r\nb")
    Path("other.txt").write_text("c")
    assert "['a', 'b']" in cli("record hw one --file in.txt")
    assert "['c']" in cli("record hw two --file in.txt=other.txt")
    assert [case.data for case in cases().values()] == [{"in.txt": b"a\nb"}, {"in.txt": b"c"}]


def test_a_forgotten_data_file_is_pointed_out(cli, start):
    start("import os\nprint(os.path.exists(input('File: ')))")
    Path("in.txt").touch()
    assert "--replace --file in.txt" in cli("record hw one", "in.txt")


def test_the_end_of_input_is_not_assumed_at_a_prompt(cli, start):
    folder = start("try:\n while True: input('Choice: ')\nexcept EOFError: print('Bye')")
    assert "--end-input" in cli("record hw one", "1\n")
    assert (folder / "transcripts/one.txt").read_text().endswith("| Choice:\n> (still waiting)\n")


@pytest.mark.parametrize(
    ("model", "name", "message"),
    [
        (
            "input()\n[][0]",
            "one",
            "after input 1, '1', the model solution crashed at line 2 of model.py",
        ),
        (
            "while True: print('again' * 99)",
            "one",
            "before any input, the model solution went on printing",
        ),
        ("import random\nprint(random.random() < 0.5)", "one", "not repeatable"),
        ("import datetime\nprint(datetime.datetime.now().date())", "one", "not repeatable"),
        ("print(1)", "../one", "cannot be a name"),
        ("print(1)", "late", "id of a penalty"),
        ("print(1)", "one --file absent.txt", "absent.txt: No such file"),
    ],
)
def test_what_cannot_be_recorded_changes_nothing(cli, start, model, name, message):
    before = files_under(start(model))
    assert message in cli(f"record hw {name}", "1\n", code=2)
    assert files_under(Path("hw")) == before


def test_a_built_in_assignment_is_never_changed(cli):
    assert "--from canteen" in cli("record canteen extra", code=2)
    assert "--from canteen" in cli("verify canteen --refresh", code=2)
