from pathlib import Path

import pytest

from grader.model.program import Reply, State, play_through
from tests.languages.building import built, play

SCRIPT = """
import random, threading, time

def run_timer():
    while True:
        time.time(), random.Random(), time.sleep(1)

def run(pace):
    for lap in (1, 2):
        time.sleep(pace)
        print(pace * lap, end=" ")

way = input()
if way == "timer":
    threading.Thread(target=run_timer, daemon=True).start()
if way == "race":
    runners = [threading.Thread(target=run, args=(pace,)) for pace in (30, 7, 20)]
    [runner.start() for runner in runners], [runner.join() for runner in runners]
elif way == "spin":
    runner = threading.Thread(target=run, args=(1,))
    runner.start()
    while runner.is_alive():
        pass
else:
    time.sleep(3), input(), print(time.time(), random.Random().random())
"""


@pytest.fixture(scope="module")
def program():
    with built((Path(__file__).parent / "programs" / "threads.cpp").read_text()) as program:
        yield program


def replies(program, way):
    with program.start(1) as session:
        return play_through(session, [way, "", "", ""])


def test_a_timer_thread_changes_nothing_that_the_main_thread_sees(program):
    alone = replies(program, "alone")
    assert alone[-1].state is State.EXITED
    for _ in range(20):
        assert replies(program, "timer") == alone


def test_a_timer_counts_sleep_and_not_the_wait_for_input(program):
    assert play(program, "elapsed", "") == Reply(b"3", State.EXITED)


def test_threads_wake_in_the_order_of_their_sleeps(program):
    assert {play(program, "race").output for _ in range(20)} == {b"7 14 20 30 40 60 after 60"}


@pytest.mark.parametrize(
    ("way", "output"),
    [
        *((way, b"50") for way in ("condition", "future", "semaphore", "spin", "poll", "yield")),
        ("total", b"20000"),
        ("timeout", b"1"),
        ("timed", b"...0"),
        ("cancel", b"0"),
    ],
)
def test_every_way_of_waiting_for_a_sleeper_ends(program, way, output):
    assert play(program, way) == Reply(output, State.EXITED)


def test_a_deadlock_is_a_hang(program):
    assert play(program, "deadlock").state is State.HUNG


def test_python_threads():
    with built({"main.py": SCRIPT}) as program:
        assert replies(program, "timer") == replies(program, "alone")
        assert {play(program, "race").output for _ in range(5)} == {b"7 14 20 30 40 60 "}
        assert play(program, "spin") == Reply(b"1 2 ", State.EXITED)
