import functools
import signal
import subprocess
import sys
import tomllib

import pexpect
import pytest

from grader.judging.transcript_file import read_transcript
from reference.board import random_board
from reference.screen import HANDOUT

COMMAND = [sys.executable, "-m", "reference"]


def play(typed, *options):
    typed = typed if isinstance(typed, bytes) else typed.encode()
    done = subprocess.run([*COMMAND, *options], input=typed, capture_output=True, check=False)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@pytest.mark.parametrize("sample", [f"sample-{number}" for number in range(1, 6)])
def test_reproduces_the_sample_runs(sample, minesweeper):
    layout = tomllib.loads((minesweeper.folder / "samples.toml").read_text())["layouts"][sample]
    run = read_transcript(minesweeper.folder / "transcripts" / f"{sample}.txt")
    code, screen, _ = play("".join(f"{turn.typed}\n" for turn in run[1:]), "--layout", layout)
    assert code == 0
    assert screen == "".join(t.output + (" " if t.output.endswith(":") else "\n") for t in run)


def test_the_assignment_asks_for_the_messages_that_the_reference_prints(minesweeper):
    assert minesweeper.settings.messages == HANDOUT


def test_a_seed_gives_one_board_everywhere():
    _, screen, _ = play("3 4\n3\n3\n", "--seed", "7", "--reveal")
    assert "X X X X // 0 1 B B\nX X X X // 1 2 2 2\nX X X X // B 1 0 0\n" in screen


def test_every_cell_is_about_equally_likely():
    boards = [random_board(2, 3, 2, seed) for seed in range(3000)]
    assert all(len(board.mines) == 2 for board in boards)
    for cell in boards[0].cells:
        assert 900 < sum(cell in board.mines for board in boards) < 1100


def test_flood_fill_opens_around_a_zero_and_can_win():
    typed = "2 4\n1\n2\n0 3\n2\n1 0\n"
    _, plain, _ = play(typed, "--layout", "B.../....")
    _, flooded, _ = play(typed, "--layout", "B.../....", "--flood-fill")
    assert "X X X 0\nX X X X\n" in plain
    assert "You won!" not in plain
    assert "X 1 0 0\nX 1 0 0\n" in flooded
    assert "You won!" in flooded


def test_peeking_and_reopening_bring_the_win_no_nearer():
    _, screen, _ = play("1 3\n1\n2\n0 1\n2\n0 1\n1\n0 2\n1\n0 1\n3\n", "--layout", "B..")
    assert "You won!" not in screen
    assert "(0,2):\nX 1 0\n" in screen
    assert screen.endswith("Program exiting ...\n")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("a b\n2 2\n1\n", "whole numbers from 1 to 100"),
        ("1000000 1000000\n2 2\n1\n", "from 1 to 100"),
        ("1 1\n2 2\n1\n", "at least two cells"),
        ("-2 -2\n2 2\n1\n", "from 1 to 100"),
        ("2\n\n2\nmany\n1\n", "not a whole number"),
        ("2 2\n" + "9" * 5000 + "\n1\n", "can not be greater"),
        ("2 2\n1\n1\nx y\n0 0\n", "out of range"),
        ("2 2\n1\n\xff\xfd\n", "Your input is wrong"),
    ],
    ids=["words", "huge", "one-cell", "negative", "split", "digits", "coordinates", "bytes"],
)
def test_recovers_from_bad_input(typed, message):
    code, screen, errors = play(f"{typed}3\n".encode("latin-1"))
    assert (code, errors) == (0, "")
    assert screen.count(message) == 1
    assert screen.endswith("Program exiting ...\n")


def test_asks_again_when_the_layout_contradicts_what_was_typed():
    _, screen, _ = play("4 4\n3 2\n2\n4\n3\n", "--layout", "B./BB/.B")
    assert "The layout has 3 rows and 2 columns." in screen
    assert "The layout has 4 bomb(s)." in screen
    assert screen.endswith("Program exiting ...\n")


@pytest.mark.parametrize("typed", ["", "4", "4 4\n", "4 4\n2\n", "4 4\n2\n1\n0"])
def test_ends_with_the_input(typed):
    code, screen, errors = play(typed)
    assert (code, errors) == (0, "")
    assert screen.endswith("The input ended before the game did.\n")


def test_ctrl_c_leaves_no_traceback():
    # A shell's background job ignores SIGINT, and so would all that it starts.
    heed = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with pexpect.spawn(COMMAND[0], COMMAND[1:], encoding="utf-8", preexec_fn=heed) as game:
        game.expect_exact("matrix:")
        game.sendintr()
        assert game.read().split()[-1] == "Interrupted."
        assert game.wait() == 130


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--layout", "B./B"], "same length"),
        (["--layout", "BB"], "one safe cell"),
        (["--layout", "B?"], "use B for a mine"),
        (["--layout", "B.", "--seed", "1"], "not both"),
    ],
)
def test_a_wrong_call_names_the_cause(options, cause):
    code, _, errors = play("", *options)
    assert code == 2
    assert cause in errors
