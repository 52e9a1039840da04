from pathlib import Path

import pytest

from grader.model.program import Reply, State
from tests.languages.building import COMPILERS, built, play

SOURCES = [
    *("RandGen", "time", "clock", "gettimeofday", "system_clock", "steady_clock"),
    *("random_device", "getpid", "getrandom", "urandom", "GetTickCount", "stack", "heap"),
]
SEEDS = [*range(9), 2**32 - 1]


@pytest.fixture(scope="module", params=COMPILERS)
def program(request):
    source = (Path(__file__).parent / "programs" / "randomness.cpp").read_text()
    with built(source, compiler=request.param) as program:
        yield program


def draws(program, source):
    return [int(play(program, source, seed=seed).output) for seed in SEEDS]


@pytest.mark.parametrize("source", SOURCES)
def test_the_seed_decides_each_source_of_chance(program, source):
    first = draws(program, source)
    assert first == draws(program, source)
    assert len(set(first)) >= len(SEEDS) - 1


def test_neighbouring_seeds_get_distant_clocks(program):
    times = draws(program, "time")
    assert max(times) - min(times) > 10**8


def test_a_forgotten_srand_shows(program):
    assert len(set(draws(program, "unseeded"))) == 1


@pytest.mark.parametrize("way", ["reseeding", "waiting"])
def test_waiting_for_the_clock_is_free_and_silent(program, way):
    assert play(program, way) == Reply(b"0", State.EXITED)


def test_a_students_globals_do_not_break_the_runtime():
    source = """
#include <iostream>
#include <fstream>
int read, write, open, signal, getpid, sleep;
int no_return() { read = write = open = signal = getpid = sleep = 1; }
int main() {
    int unset, typed, stored;
    no_return();
    std::cin >> typed;
    std::ifstream("data/number.txt") >> stored;
    std::cout << unset + typed + stored + read;
}"""
    with built(source) as program:
        assert play(program, "40", files={"data/number.txt": b"1"}) == Reply(b"42", State.EXITED)


def test_standard_input_can_be_reopened_on_a_given_file():
    source = '#include <stdio.h>\nint main() { freopen("a", "r", stdin); putchar(getchar()); }'
    with built(source) as program:
        assert play(program, files={"a": b"1"}) == Reply(b"1", State.EXITED)
