import itertools
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from grader.analysis import Review, review
from grader.analysis.similarity import similar_pairs
from tests.analysis.classes import (
    INDEPENDENT,
    REWRITTEN,
    from_hashes,
    program,
    reviews,
    unrelated_hashes,
)
from tests.analysis.disguises import DISGUISES, PADDINGS, mix

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def honest(minesweeper):
    return reviews(INDEPENDENT, minesweeper)


def notable(current, earlier=None):
    return {(pair.a, pair.b) for pair in similar_pairs(current, earlier or {}) if pair.notable}


def numbered(programs):
    return {f"{number:04}": from_hashes(hashes) for number, hashes in enumerate(programs)}


def test_no_independent_pair_is_notable_in_a_class_or_alone(honest):
    assert not notable(honest)
    for pair in itertools.combinations(honest.items(), 2):
        assert not notable(dict(pair))


# One disguise has all the paddings at once.
@pytest.mark.parametrize("disguise", [*(each for each in DISGUISES if each not in PADDINGS), None])
def test_planted_pairs_rank_above_all_others(minesweeper, honest, disguise):
    chance = random.Random(0)
    copies = {n: disguise(s, chance) for n, s in INDEPENDENT.items()} if disguise else REWRITTEN
    planted = {(name, f"{name}-copy") for name in copies}
    everyone = honest | reviews({f"{n}-copy": s for n, s in copies.items()}, minesweeper)
    pairs = similar_pairs(everyone, {})
    assert {(pair.a, pair.b) for pair in pairs[: len(planted)]} == planted == notable(everyone)
    assert [pair.score for pair in pairs] == sorted((pair.score for pair in pairs), reverse=True)
    assert all(0 < pair.score <= 1 and pair.matches for pair in pairs)


@pytest.mark.parametrize(("size", "ring"), [(3, 2), (3, 3), (5, 5), (10, 2), (10, 5)])
def test_a_ring_is_not_taken_for_common_code(minesweeper, honest, size, ring):
    copies = {f"ring{n}": mix(INDEPENDENT["structs"], random.Random(n)) for n in range(ring)}
    others = [item for item in honest.items() if item[0] != "structs"][: size - ring]
    found = notable(reviews(copies, minesweeper) | dict(others))
    assert found == set(itertools.combinations(copies, 2))


def test_a_pair_and_a_ring_stand_out_of_a_thousand():
    programs = unrelated_hashes(1000, 100)
    groups = [(3, 996), (10, 200, 450, 700, 999)]
    for first, *others in groups:
        for other in others:
            programs[other][20:90] = programs[first][20:90]
    expected = {(f"{a:04}", f"{b:04}") for g in groups for a, b in itertools.combinations(g, 2)}
    assert notable(numbered(programs)) == expected


def test_a_crowd_of_copies_is_listed_briefly_and_hides_no_pair():
    unrelated = unrelated_hashes(7, 160)
    programs = [[*unrelated[n % 5], 10**6 + n] for n in range(998)]
    programs += [unrelated[5], unrelated[5][:130] + unrelated[6][130:]]
    found = notable(numbered(programs))
    assert ("0998", "0999") in found
    assert len({student for pair in found for student in pair}) == 1000
    assert len(found) <= 1120


def test_what_most_of_the_class_shares_is_neither_scored_nor_shown():
    starter = list(range(5000, 5300))
    programs = [starter + own for own in unrelated_hashes(10, 100)]
    programs[9] = programs[0]
    earlier = numbered(unrelated_hashes(50, 100))
    [pair] = [pair for pair in similar_pairs(numbered(programs), earlier) if pair.notable]
    assert (pair.a, pair.b, pair.score) == ("0000", "0009", 1)
    assert min(match.a.first for match in pair.matches) > len(starter)


def test_earlier_terms_are_compared_with_this_one_only(honest):
    current = {"deniz": honest["structs"], "elif": honest["flood"]}
    earlier = {"deniz": honest["layers"], "twin": honest["layers"], "ada": honest["structs"]}
    [pair] = [pair for pair in similar_pairs(current, earlier) if pair.notable]
    assert (pair.a, pair.b, pair.earlier) == ("deniz", "ada", True)


def test_regions_follow_a_function_into_another_file(minesweeper):
    source = INDEPENDENT["eight_ifs"]
    lines = source.split("\n")
    header, rest = "\n".join(lines[19:32]), "\n".join(lines[:19] + lines[32:])
    moved = review(program(rest, {"around.h": header}), minesweeper)
    [pair] = similar_pairs({"a": review(program(source), minesweeper), "b": moved}, {})
    [match] = [match for match in pair.matches if match.b.file == "around.h"]
    assert pair.score == 1
    assert match.a.first <= 22 and 30 <= match.a.last <= 32
    assert (match.b.first, match.b.last) == (match.a.first - 19, match.a.last - 19)


def test_empty_and_tiny_programs_are_not_copies(minesweeper):
    tiny = "int main() { int rows, cols; cin >> rows >> cols; return rows * cols; }"
    assert not notable(reviews({"a": tiny, "b": tiny, "c": ""}, minesweeper) | {"d": Review()})
    assert similar_pairs({}, {}) == ()


def test_python_copies_are_found(minesweeper):
    game, board = ((ROOT / "reference" / name).read_text() for name in ("game.py", "board.py"))
    copy = "# Mine!\n" + game.replace("row", "line").replace("board", "grid").replace("    ", "\t")
    texts = {"a": game, "b": board, "c": copy}
    found = {id_: review(program(t, language="python"), minesweeper) for id_, t in texts.items()}
    assert notable(found) == {("a", "c")}


def test_the_result_depends_on_neither_order_nor_process(honest):
    assert similar_pairs(dict(reversed(honest.items())), {}) == similar_pairs(honest, {})
    script = (
        "from grader.assignment.load import load_assignment as load;"
        "from grader.analysis.similarity import similar_pairs;"
        "from tests.analysis.classes import *;"
        "print(ascii(similar_pairs(reviews(INDEPENDENT, load('minesweeper')), {})))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=environment)
    assert printed.decode().strip() == ascii(similar_pairs(honest, {})) != "()"
