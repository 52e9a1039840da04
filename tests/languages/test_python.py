import pytest

from grader.build.errors import BuildError
from grader.model.program import Reply, State
from grader.model.verdict import Crash
from tests.languages.building import built, crash_of, line_of, play

SCRIPT = """
import datetime, os, random, secrets, sys, time
import cells

def deeper():
    deeper()  # recursion

way = input("way? ")
if way == "chance":
    time.sleep(1000), os.system("pause")
    print(random.random(), random.Random().random(), secrets.token_hex(), time.time())
    print(datetime.datetime.now(), os.getpid(), hash("a"))
if way == "stdin":
    print("ask", end="", file=sys.stderr)
    print(sys.stdin.readline().strip(), end="")
    exit(3)
if way == "index":
    print("so far", end="")
    cells.first([])
if way == "recursion":
    deeper()
while way == "spin":
    pass
while way == "flood":
    print(way)
"""


@pytest.fixture(scope="module")
def program():
    files = {
        "game.py": SCRIPT,
        "cells.py": "def first(row):\n    return row[0]",
        "draft.py": "def (",
    }
    with built(files, cpu_seconds=0.5) as program:
        yield program


def test_it_is_seen_to_wait(program):
    assert play(program) == Reply(b"way? ", State.WAITING)
    assert play(program, "stdin") == Reply(b"ask", State.WAITING)
    assert play(program, "stdin", "42") == Reply(b"42", State.EXITED)


def test_chance_follows_the_seed(program):
    first, again, other = (play(program, "chance", seed=seed).output.split() for seed in (1, 1, 2))
    assert first == again
    assert [a == b for a, b in zip(first, other, strict=True)] == [False] * 7 + [True]


def test_an_exception_is_a_crash_with_no_traceback_in_the_output(program):
    crash = Crash("an index outside a list or string", "cells.py", 2)
    assert crash_of(program, "index") == (Reply(b"so far", State.CRASHED), crash)
    crash = Crash("endless recursion", "game.py", line_of(SCRIPT, "# recursion"))
    assert crash_of(program, "recursion")[1] == crash


def test_hangs(program):
    assert play(program, "spin").state is State.HUNG
    assert play(program, "flood").state is State.FLOODED


@pytest.mark.parametrize("folder", ["", "game/"])
def test_a_package_with_relative_imports_and_click(folder):
    files = {
        "__main__.py": "from .cli import main\nif __name__ == '__main__':\n    main()",
        "__init__.py": "WORD = 'ok'",
        "cli.py": "from click import *\nfrom . import WORD\nmain = command()(lambda: echo(WORD))",
    }
    with built({folder + name: text for name, text in files.items()}) as program:
        assert play(program) == Reply(b"ok\n", State.EXITED)


def test_a_syntax_error_in_an_imported_file_is_a_no_build():
    files = {"main.py": "import board", "board.py": "\ndef show(:"}
    with pytest.raises(BuildError, match=r"^board.py:2: error: .*\n +def show\(:$"), built(files):
        pass
