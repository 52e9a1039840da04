"""A course's starter file that is handed in beside the solution."""

import pytest

from grader.intake import read_one
from grader.intake.archive import folder_members
from grader.intake.main_file import choose_program
from grader.intake.unpack import unpack

STARTER = """#include <iostream>
using namespace std;
// Write your program here. Do not forget to check every input, and to comment your code.
int main() {
    cout << "Welcome" << endl;
    return 0;
}"""
STEPS = "".join(f"    cout << {number};\n" for number in range(5))
SOLUTION = STARTER.replace("    return", f"{STEPS}    return")


@pytest.mark.parametrize(
    ("files", "main"),
    [
        ({"main.cpp": STARTER, "game.cpp": SOLUTION}, "game.cpp"),
        ({"main.cpp": STARTER, "mine/main.cpp": SOLUTION}, "mine/main.cpp"),
        ({"main.cpp": SOLUTION, "starter.cpp": STARTER}, "main.cpp"),
        ({"main.cpp": STARTER, "old/main.cpp": SOLUTION}, "main.cpp"),
        ({"main.cpp": SOLUTION, "game.cpp": SOLUTION + "int spare;"}, "main.cpp"),
    ],
)
def test_the_file_that_grew_out_of_the_starter_is_graded(tmp_path, minesweeper, files, main):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    submission = read_one(tmp_path, minesweeper)
    assert [file.text for file in submission.sources.files] == [files[main]]
    assert [flag.id for flag in submission.flags] == ["several-mains"]


def test_the_courses_own_file_loses_even_to_a_shorter_program(tmp_path, minesweeper):
    (tmp_path / "main.cpp").write_text("// Ada Lovelace\r\n" + SOLUTION)
    (tmp_path / "game.cpp").write_text(STARTER)
    contents = unpack(folder_members(tmp_path), minesweeper.settings.limits)
    choice = choose_program(contents, "hw", minesweeper.settings, {"main.cpp"}, [SOLUTION.encode()])
    assert choice.sources.main == "game.cpp"
