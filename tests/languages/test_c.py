"""C programs, from an upload to a session and a review."""

import pytest

from grader.analysis import review
from grader.build.errors import BuildError
from grader.intake import read_one
from grader.model.program import Invocation
from grader.model.submission import SourceFile, Sources
from tests.languages.building import COMPILERS, assignment, built, crash_of, line_of, play

# None of it is C++: `new` is a name, malloc is not cast, and `twice` is never declared.
PLAIN = """#include <stdio.h>
#include <stdlib.h>
#include <time.h>
struct node { int value; struct node *next; };
int main(void) {
    struct node *new = malloc(sizeof *new);
    srand(time(NULL));
    printf("Number: ");
    scanf("%d", &new->value);
    printf("%d %d", twice(new->value), rand());
    fflush(stdout);
    return 7 / new->value - 1;
}"""
VISUAL_STUDIO = """#include <Windows.h>
#include <conio.h>
#include <crtdbg.h>
#include <stdio.h>
void main() {
    char word[9], copy[20];
    int number;
    SetConsoleOutputCP(CP_UTF8);
    scanf_s("%s %d", word, (unsigned)_countof(word), &number);
    Sleep(1000);
    sprintf_s(copy, 20, "%s%d", strrev(word), max(number, 2) + (INT_MAX > 0));
    printf_s("%s", copy);
    _getch();
}"""


@pytest.mark.parametrize("compiler", COMPILERS)
def test_c_is_compiled_as_c_with_seeded_randomness_and_crash_lines(compiler):
    files = {"main.c": PLAIN, "twice.c": "int twice(int n) { return 2 * n; }"}
    with built(files, compiler=compiler) as program:
        first, again, other = (play(program, "7", seed=seed).output for seed in (1, 1, 2))
        assert first.startswith(b"14 ") and first == again != other
        crash = crash_of(program, "0")[1]
        assert (crash.file, crash.line) == ("main.c", line_of(PLAIN, "7 / new"))
        assert program.accommodations == ()


@pytest.mark.parametrize("compiler", COMPILERS)
def test_c_from_visual_studio_builds(compiler):
    with built({"main.c": VISUAL_STUDIO}, compiler=compiler) as program:
        assert play(program, "abc 5").output == b"cba6"


def test_an_error_in_c_is_a_no_build():
    with (
        pytest.raises(BuildError, match=r"main\.c:2: error: "),
        built({"main.c": "#include <stdio.h>\nint main() { std::cout << 1; }"}),
    ):
        pass


def test_c_is_taken_only_where_the_assignment_allows_it(tmp_path):
    (tmp_path / "main.c").write_text(PLAIN)
    (tmp_path / "twice.c").write_text("int twice(int n) { return 2 * n; }")
    sources = read_one(tmp_path, assignment(settings={"languages": ("c",)})).sources
    assert (sources.language, sources.main, len(sources.files)) == ("c", "main.c", 2)
    assert "written in C; this assignment takes C++" in read_one(tmp_path, assignment()).rejection


def test_renaming_does_not_hide_a_copy_in_c():
    def hashes(text):
        sources = Sources("c", "main.c", (SourceFile("main.c", text.encode()),))
        return review(sources, assignment()).fingerprints.hashes

    original = PLAIN.replace("new", "item")
    assert hashes(original) and hashes(original) == hashes(original.replace("item", "cell"))


def test_a_malloc_that_is_never_freed_is_a_leak_on_its_line():
    files = {"main.c": PLAIN, "twice.c": "int twice(int n) { return 2 * n; }"}
    with built(files, settings={"leak_points": 5}) as program:
        with program.invoke(1, Invocation()) as session:
            session.send("7")
            (leak,) = session.leaks()
        assert (leak.file, leak.line) == ("main.c", line_of(PLAIN, "malloc"))
