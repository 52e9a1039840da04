import random
import signal
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import msgspec
import pytest

from grader.analysis import Review, review
from grader.analysis.isolation import isolated
from grader.model.assignment import Assignment
from tests.analysis.classes import program
from tests.analysis.disguises import rename
from tests.corpus import SOLUTIONS

SOURCE = SOLUTIONS["structs"]
OTHER_RANDGEN = """
int RandGen::RandInt(int m) { double d = rand(); return int(d / (RAND_MAX + 1.0) * m); }
char RandGen::RandChar(string s) { int n = s.length(); return s[RandInt(0, n - 1)]; }
"""


def evidence(result):
    return result.style, result.fingerprints.hashes, result.fingerprints.first_lines


def test_libraries_are_left_out_in_any_version_and_under_any_name(minesweeper):
    provided = minesweeper.provided
    alone = evidence(review(program(SOURCE), minesweeper))
    for others in (
        provided,
        {"lib/RandGen.CPP": "int q = 1; void f() { q = q * 2 + q / 3 - q; }"},
        {f"copy of {name}": data for name, data in provided.items()},
        {"dice.cpp": OTHER_RANDGEN},
        {"text.cpp": rename(provided["strutils.cpp"].decode(), random.Random(0))},
    ):
        assert evidence(review(program(SOURCE, others), minesweeper)) == alone


def test_a_pasted_library_is_left_out(minesweeper):
    pasted = review(program(f"{SOURCE}string itoa(int n);{OTHER_RANDGEN}"), minesweeper)
    assert evidence(pasted) == evidence(review(program(SOURCE), minesweeper))


def test_functions_filled_into_starter_code_are_the_students(minesweeper, tmp_path):
    assignment = Assignment(tmp_path, minesweeper.settings)
    without = review(program(SOURCE), assignment)
    (tmp_path / "provided").mkdir()
    (tmp_path / "provided" / "start.cpp").write_text("void placeMines() {}\nint main() {}\n")
    assert review(program(SOURCE), assignment) == without


def test_required_messages_leave_no_fingerprint(minesweeper):
    lines = "\n".join(minesweeper.settings.messages.values()).replace("the", "teh", 1).split("\n")
    printing = "".join(f'std::cout << "{line}\\n" << endl;\n' for line in lines)
    assert not review(program(f"int main() {{{printing}}}"), minesweeper).fingerprints.hashes


@pytest.mark.parametrize("codec", [msgspec.json, msgspec.msgpack])
def test_a_review_can_be_stored(minesweeper, codec):
    result = review(program(SOURCE), minesweeper)
    assert codec.decode(codec.encode(result), type=Review) == result


@pytest.mark.parametrize("language", ["cpp", "python"])
def test_damaged_source_is_still_read_in_full(minesweeper, language):
    chance = random.Random(0)
    damaged = [b"", b"\xff\xfe\x00", chance.randbytes(2000), "main(){cout" + "<<a" * 3000 + ";}"]
    for source in [*SOLUTIONS.values()] * 4:
        pieces = source.split(" ")
        damaged.append(" ".join(piece for piece in pieces if chance.random() > 0.05))
    for source in damaged:
        notes = review(program(source, language=language), minesweeper).style
        assert "unread" not in [note.id for note in notes]


def test_a_huge_file_is_read_in_part_and_spares_the_others(minesweeper):
    others = {"data.h": f"/*{'x' * 5_000_000}*/ int q;", "game.h": SOURCE}
    result = review(program("int main() {}", others), minesweeper)
    assert (result.style[-1].id, result.style[-1].file) == ("unread", "data.h")
    assert result.fingerprints.hashes == review(program(SOURCE), minesweeper).fingerprints.hashes


def test_nesting_too_deep_for_the_parser_still_gives_fingerprints(minesweeper):
    tabbed = "".join("\t" * (d // 8) + " " * (d % 8) + "if deep:\n" for d in range(600))
    result = review(program(tabbed + "\t" * 75 + "x = 'a'", language="python"), minesweeper)
    assert result.fingerprints.hashes


def test_isolated_work_may_crash_fail_or_never_end():
    assert isolated(partial(bytes, 200_000), 1) == bytes(200_000)
    assert isolated(partial(signal.raise_signal, signal.SIGSEGV), 1) is None
    assert isolated(partial(divmod, 1, 0), 1) is None
    assert isolated(partial(sum, range(10**12)), 0.05) is None


def test_threads_each_get_their_own_review(minesweeper):
    programs = [program(source) for source in SOLUTIONS.values()]
    alone = [review(each, minesweeper) for each in programs]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(partial(review, assignment=minesweeper), programs)) == alone
