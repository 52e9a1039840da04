import random

import pytest
from msgspec.structs import replace

from grader.analysis import review
from grader.analysis.similarity import similar_pairs
from grader.model.assignment import Assignment
from tests.analysis.classes import INDEPENDENT, program
from tests.analysis.disguises import PADDINGS, uncalled_functions

LIST = """
struct Node { int value; Node *next; };
class List { Node *head; public: void add(int); int sum() const; ~List(); };
void List::add(int v) { Node *n = new Node; n->value = v; n->next = head; head = n; }
int List::sum() const { int s = 0; for (Node *n = head; n; n = n->next) s += n->value; return s; }
List::~List() { while (head) { Node *n = head->next; delete head; head = n; } }
"""
SCRIPT = """
def total(rows):
    result = 0
    {0}
    for row in rows:
        for cell in row:
            {1}
            result += cell * len(row) - min(row)
    return result
    {2}
{3}
rows = [[int(word) for word in input().split()] for _ in range(int(input()))]
print(total(rows), max(rows[0]))
"""


def lines(result):
    return set(memoryview(result.fingerprints.first_lines).cast("I"))


@pytest.mark.parametrize("padding", PADDINGS)
def test_padding_takes_next_to_nothing_off_a_copys_score(minesweeper, padding):
    source = INDEPENDENT["textbook"]
    texts = {"a": source, "b": padding(source, random.Random(1))}
    [pair] = similar_pairs({id: review(program(t), minesweeper) for id, t in texts.items()}, {})
    assert len(texts["b"]) > len(source) * 1.1
    assert pair.score > 0.95


def test_padding_changes_no_fingerprint_in_python(minesweeper):
    padding = ["a = 1; b = a * 2; b += 1", "if False: print(row, 3)", "print(rows[0] + 1)"]
    padding += ["def spare(n): return spare(n - 1) * 2 + n"]
    plain, padded = (
        review(program(SCRIPT.format(*parts), language="python"), minesweeper).fingerprints
        for parts in ([""] * 4, padding)
    )
    assert plain.hashes == padded.hashes != b""


@pytest.mark.parametrize("start", ["", "int main() { return 0; }"])
def test_a_class_that_only_a_driver_calls_is_not_dead(minesweeper, start):
    assert lines(review(program(LIST + start), minesweeper)) >= {4, 5, 6}


def test_under_a_driver_methods_stay_and_uncalled_functions_go(minesweeper, tmp_path):
    (tmp_path / "driver.cpp").write_text("int main() { List list; list.add(1); }")
    assignment = Assignment(tmp_path, replace(minesweeper.settings, drivers=("driver.cpp",)))
    padded = review(program(uncalled_functions(LIST, random.Random(0))), assignment)
    assert {4, 5, 6} <= lines(padded) <= set(range(7))


def test_what_is_run_for_its_effect_stays(minesweeper):
    source = INDEPENDENT["textbook"].replace("int main()", "int play()")
    started = review(program(f"{source}\nint main() {{ int unused = play(); }}"), minesweeper)
    assert lines(started) >= lines(review(program(INDEPENDENT["textbook"]), minesweeper))
