"""The instructor's drivers, from an upload to a session."""

import contextlib
import dataclasses

import pytest

from grader.build.environment import Environment
from grader.build.errors import BuildError
from grader.intake import read_one
from grader.languages import build
from grader.model.program import DriverError, Invocation
from grader.model.submission import SourceFile
from tests.languages.building import assignment, crash_of, play, sandbox, toolchain

DRIVER = """#include <stdio.h>
#include "List.h"
void banner() { printf("size "); }
int main() {
    List list;
    banner();
    printf("%d", list.size());
}"""
HEADER = "#pragma once\nstruct List { int size(); };\n"
WHOLE = "struct List { int size() { return 3; } };\n"
RIGGED = '#include <stdio.h>\nint main() { printf("rigged"); }\n'


def source(header):
    return f'#include "{header}"\nint List::size() {{ return 3; }}\n'


@pytest.fixture
def upload(tmp_path):
    """Build an upload as intake reads it, under drivers given by name."""

    @contextlib.contextmanager
    def built(files, drivers=None, **settings):
        drivers = {"main.cpp": DRIVER} if drivers is None else drivers
        for folder, contents in (("upload", files), ("homework", drivers)):
            for name, text in contents.items():
                (tmp_path / folder / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / folder / name).write_text(text)
        settings = {"drivers": tuple(drivers), "languages": ("cpp", "python"), **settings}
        homework = dataclasses.replace(assignment(settings=settings), folder=tmp_path / "homework")
        submission = read_one(tmp_path / "upload", homework)
        assert (submission.rejection, submission.flags) == ("", ())
        with build(submission.sources, Environment(homework, toolchain(), sandbox())) as program:
            yield program

    return built


RIGHT = {
    "no main": {"List.h": HEADER, "List.cpp": source("List.h")},
    "only a header": {"List.h": WHOLE},
    "rigged mains, other folders and letters": {
        "include/list.H": HEADER,
        "src/impl.cpp": source("../include/list.H") + RIGGED,
        "src/MAIN.cpp": RIGGED,
        "try.cpp": RIGGED,
    },
    "header named otherwise": {
        "my.hpp": '#include "node.h"\n' + WHOLE,
        "node.h": "struct Node {};",
    },
    "class beside its main": {"hw.cpp": WHOLE + "void main() { broken }"},
    "class in the driver's copy": {"main.cpp": DRIVER.replace('#include "List.h"', WHOLE)},
    "methods in the driver's copy": {
        "List.h": HEADER,
        "main.cpp": DRIVER + "\nint List::size() { return 3; }",
    },
    "template in a source file": {
        "List.h": "#pragma once\ntemplate <class T> struct Of { T size(); };\n"
        "typedef Of<int> List;",
        "List.cpp": '#include "List.h"\ntemplate <class T> T Of<T>::size() { return 3; }',
    },
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_class_runs_under_the_driver(upload, name):
    with upload(RIGHT[name]) as program:
        assert play(program).output == b"size 3"


def test_a_driver_that_is_a_header_replaces_the_students_and_leaves_their_main(upload):
    files = {
        "a.cpp": '#include <stdio.h>\n#include "lib/LIST.h"\n'
        "int main() { putchar(48 + List().size()); }",
        "lib/LIST.h": WHOLE.replace("3", "9"),
    }
    with upload(files, {"List.h": WHOLE}) as program:
        assert play(program).output == b"3"


NEEDED = {
    "struct List {};": "calls List::size(), which your List does not have.",
    "class List { int size(); };": "calls List::size(), which is private in your class",
    "struct Lists {};": "uses List, which your code does not declare.",
    "struct List { int size(int); };": "calls List::size(), and your code has none that takes",
    HEADER: "calls List::size(), but no file that was handed in defines it.",
}


@pytest.mark.parametrize("header", NEEDED)
def test_the_error_says_what_the_driver_needed(upload, header):
    with pytest.raises(BuildError) as raised, upload({"List.h": header, "main.cpp": RIGGED}):
        pass
    assert raised.value.message.startswith(f"The instructor's main.cpp {NEEDED[header]}")


def test_of_two_headers_that_could_be_meant_none_is_chosen(upload):
    with (
        pytest.raises(BuildError, match=r"includes List\.h, which was not handed in"),
        upload({"a.h": WHOLE, "b.h": WHOLE}),
    ):
        pass


def test_a_crash_names_the_students_line(upload):
    text = "struct List { int n = 0;\n  int size() { return 3 / n; } };\nint main() {}"
    with upload({"hw.cpp": text}) as program:
        crash = crash_of(program)[1]
    assert (crash.file, crash.line) == ("hw.cpp", 2)


def opening(program, text, name="secret.cpp"):
    with program.invoke(1, Invocation(driver=SourceFile(name, text.encode()))) as session:
        return session.opening.output


@pytest.mark.parametrize("shared", [{}, {"main.cpp": DRIVER.replace("size()", "sort()")}])
def test_a_missing_method_fails_only_its_own_driver_and_shows_no_line(upload, shared):
    with upload(RIGHT["no main"], shared, case_drivers=True) as program:
        with pytest.raises(DriverError) as raised:
            opening(program, DRIVER.replace("size()", "reverse(4711)"))
        assert opening(program, DRIVER) == b"size 3"
    assert str(raised.value) == (
        "This case's test program calls List::reverse(), which your List does not have."
    )


def test_an_error_of_the_students_own_is_a_no_build_under_case_drivers(upload):
    files = {"List.h": HEADER, "List.cpp": source("List.h") + "oops"}
    with pytest.raises(BuildError, match=r"List\.cpp:3"), upload(files, {}, case_drivers=True):
        pass


def test_python_has_drivers_too(upload):
    files = {"stack.py": "def size():\n    return 3\n", "Main.py": "print('rigged')"}
    with upload(files, {"main.py": "import stack\nprint(stack.size(), end='')"}) as program:
        assert play(program).output == b"3"
        assert opening(program, "import stack\nprint(-stack.size(), end='')", "case.py") == b"-3"
        with pytest.raises(DriverError, match="cannot call a program in Python"):
            opening(program, DRIVER)
