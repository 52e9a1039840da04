"""A course's starter file that is handed in beside the solution."""

import dataclasses

import pytest

from grader.intake import read_class, read_one
from tests.intake.downloads import RIGHT, write_tree, zipped
from tests.scoring.grading import with_settings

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
    write_tree(tmp_path, {"hw/provided/main.cpp": SOLUTION.encode()})
    upload = {"main.cpp": f"// Ada Lovelace\r\n{SOLUTION}".encode(), "game.cpp": STARTER.encode()}
    write_tree(tmp_path / "ada", upload)
    assignment = dataclasses.replace(minesweeper, folder=tmp_path / "hw")
    assert read_one(tmp_path / "ada", assignment).sources.main == "game.cpp"


def test_under_a_driver_a_header_is_a_program_and_only_the_zip_is_named(tmp_path, minesweeper):
    header = b"class List {};"
    write_tree(tmp_path, {"ada.h": header, f"{RIGHT}.zip": zipped({"list.h": header})})
    found = read_class(tmp_path, with_settings(minesweeper, case_drivers=True)).submissions
    assert sorted((s.sources.main, s.packaging) for s in found) == [("ada.h", ()), ("list.h", ())]
