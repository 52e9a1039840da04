"""A script that is typed ahead gets the replies of a session, or only the first of them."""

from pathlib import Path

import pytest

from grader.model.program import Reply, State, play_through
from tests.languages.building import SANDBOXES, built, play, sandbox

PROGRAMS = Path(__file__).parent / "programs"
WAYS = ["cin", "getline", "scanf", "fgets", "getchar", "read", "getch", "kbhit", "wcin"]


@pytest.fixture(scope="module")
def console():
    with built((PROGRAMS / "console.cpp").read_text(), cpu_seconds=0.2) as program:
        yield program


@pytest.fixture(scope="module", params=SANDBOXES)
def prying(request):
    with built((PROGRAMS / "prying.cpp").read_text(), inside=sandbox(request.param)) as program:
        yield program


def typed_ahead(program, lines):
    """A stall of the machine may count as CPU time, and a script is then rightly given up."""
    return max((program.type_ahead(1, lines) for _ in range(3)), key=len)


def line_by_line(program, lines):
    with program.start(1) as session:
        return play_through(session, lines)


@pytest.mark.parametrize(
    "lines",
    [
        *([setup, f"by {way}", "42"] for setup in ("", "unsynced") for way in WAYS),
        ["unbuffered", "order", "by scanf", "42"],
        ["order", "bytes", "terminal", "order"],
        ["sum", "3", "4", "unread", "lines"],
        ["sum", "\4", "never read"],
        ["terminal"],
    ],
    ids=" / ".join,
)
def test_the_replies_are_those_of_a_session(console, lines):
    assert typed_ahead(console, lines) == line_by_line(console, lines)


@pytest.mark.parametrize("mishap", ["segfault", "flood", "large", "spin", "stubborn", "sleep"])
def test_a_mishap_is_left_to_a_session_and_spoils_no_later_script(console, mishap):
    lines = ["terminal", mishap, "order"]
    before = line_by_line(console, lines[:1])
    replies = console.type_ahead(1, lines)
    assert replies == before[: len(replies)]
    assert console.type_ahead(1, lines[:1]) in (before, [])
    assert typed_ahead(console, lines[:1]) == before


def test_giving_up_costs_the_program_none_of_its_time(console):
    assert len(typed_ahead(console, ["spin"])) < 2
    assert play(console, "work") == Reply(b"done", State.WAITING)


def test_a_slow_program_is_left_to_a_session_even_if_it_keeps_printing(console):
    assert typed_ahead(console, ["unbuffered", *["step"] * 200]) == []


def test_a_read_past_the_runtime_gets_no_line_meant_for_later(console):
    replies = typed_ahead(console, ["by syscall", "42", "43"])
    assert replies == [Reply(b"ready", State.WAITING)]


def test_a_long_script_is_cut_at_the_end_of_a_line(console):
    lines = ["length", "x" * 900] * 3
    replies = typed_ahead(console, lines)
    assert replies == line_by_line(console, lines)[:6]


def test_a_program_sees_one_line_at_a_time(prying):
    lines = ["look", "read", "one", "sync and more", "look", "fflush and more", "look"]
    replies = typed_ahead(prying, lines)
    assert replies == line_by_line(prying, lines)
    assert [reply.output for reply in replies[1:4]] == [b"0 0", b"", b"4"]


def test_nothing_carries_from_one_script_to_the_next(prying):
    typed_ahead(prying, ["leave"])
    replies = typed_ahead(prying, ["traces", "leave", "traces"])
    assert [reply.output for reply in replies[1:]] == [b"0 0 0", b"", b"1 1 1"]


def test_no_process_can_be_started(prying):
    assert typed_ahead(prying, ["fork"])[1].output == b"-1"


def test_a_program_with_threads_is_left_to_a_session(prying):
    assert typed_ahead(prying, ["thread", "look"]) == [Reply(b"", State.WAITING)]


def test_a_python_program_is_left_to_a_session():
    with built({"main.py": "print(input())"}) as program:
        assert program.type_ahead(1, ["one"]) == []
