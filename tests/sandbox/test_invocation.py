import os

import pytest

from grader.errors import InputError
from grader.model.program import Invocation, State
from grader.sandbox.scratch import read_written
from tests.languages.building import built

SOURCE = """
#include <stdio.h>
int main(int count, char** words) {
    for (int at = 1; at < count; at++) printf("[%s]", words[at]);
    FILE* file = fopen("Report.TXT", "a");
    fputs("first", file), fflush(file);
    if (getchar() == 'c') return *(volatile int*)0;
    fputs(" last", file);
}"""
REPORT = Invocation(writes=("report.txt", "missing.txt"))


@pytest.fixture(scope="module")
def program():
    with built(SOURCE) as program:
        yield program


def test_arguments_arrive_as_given(program):
    invocation = Invocation(arguments=("a b", "", "-ş"))
    with program.invoke(1, invocation) as session:
        assert session.opening.output == "[a b][][-ş]".encode()
    with (
        built({"main.py": "import sys\nprint(sys.argv)"}) as script,
        script.invoke(1, invocation) as session,
    ):
        assert session.opening.output == "['main.py', 'a b', '', '-ş']\n".encode()


@pytest.mark.parametrize(
    "arguments", [("a\0b",), ("a",) * 5000, ("a" * 200_000,)], ids=["nul", "many", "long"]
)
def test_arguments_that_no_program_can_get_are_refused(program, arguments):
    with pytest.raises(InputError, match="argument"), program.invoke(1, Invocation({}, arguments)):
        pass


def test_a_written_file_is_read_while_waiting_and_after_the_end(program):
    with program.invoke(1, REPORT) as session:
        assert session.written("report.txt") == b"first"
    with program.invoke(1, REPORT) as session:
        assert session.send("").state is State.EXITED
        assert session.written("report.txt") == b"first last"
        assert session.written("missing.txt") is None


def test_explaining_a_crash_leaves_the_written_files_as_they_were(program):
    with program.invoke(1, REPORT) as session:
        session.send("c")
        assert session.crash().kind == "a use of a null pointer"
        assert session.written("report.txt") == b"first"


def test_only_plain_files_inside_the_folder_are_read(tmp_path):
    scratch = tmp_path / "scratch"
    (scratch / "Out").mkdir(parents=True)
    (scratch / "Out" / "A.txt").write_text("12345")
    (tmp_path / "secret").write_text("secret")
    (scratch / "link").symlink_to(tmp_path / "secret")
    (scratch / "up").symlink_to(tmp_path)
    os.mkfifo(scratch / "pipe")
    assert read_written(scratch, ".\\out\\a.TXT", 3) == b"123"
    for name in ("link", "up/secret", "pipe", "pipe/a", "out", "../secret", f"{tmp_path}/secret"):
        assert read_written(scratch, name, 100) is None
