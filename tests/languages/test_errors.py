import pickle
import shutil

import pytest

from grader.build.errors import BuildError
from grader.build.toolchain import find_toolchain, has_sanitizers
from grader.errors import GraderError, MissingToolError
from grader.languages.cpp.diagnostics import link_problems
from tests.languages.building import COMPILERS, built, toolchain

# Each has a real error on line 2 of main.cpp.
REAL_ERRORS = {
    "syntax": "int main() {\n  int a = (1;\n}",
    "undeclared": "int main() {\n  return total;\n}",
    "type": 'int main() {\n  int a = "one";\n}',
    "type behind an extension": 'struct A { void A::f() {} };\nint main() { int a = "one"; }',
    "type behind a header": 'int main() { strlen("");\n  int* a = 1.5; }',
    "missing header": '\n#include "board.h"\nint main() {}',
    "no vector": "#include <stdlib.h>\nstd::vector<int> cells;\nint main() {}",
    "inside a template": "#include <algorithm>\nstruct {} a[2]; int b = (std::sort(a, a), 0);",
}


def error_of(files, **options):
    with pytest.raises(BuildError) as raised, built(files, **options):
        pass
    return raised.value


@pytest.mark.parametrize(
    ("name", "compiler"),
    [
        *((name, "g++") for name in REAL_ERRORS),
        ("type behind an extension", "clang++"),
        ("inside a template", "clang++"),
    ],
)
def test_a_real_error_stays_a_no_build_and_is_told_briefly(name, compiler):
    message = error_of(REAL_ERRORS[name], compiler=compiler).message
    assert message.startswith("main.cpp:2: error: ")
    assert message.endswith(REAL_ERRORS[name].split("\n")[1].strip())
    assert len(message) < 600
    assert "/" not in message


def test_an_error_in_a_needed_source_is_told_with_what_was_forgiven():
    error = error_of(
        {"main.cpp": "void say();\nvoid main() { say(); }", "say.cpp": "\nvoid say() {"}
    )
    assert error.message.startswith("say.cpp:2: error: expected '}'")
    assert [accommodation.id for accommodation in error.accommodations] == ["void_main"]


LIST = {"main.cpp": '#include "list.h"\nint main() {\n  List().add(1);\n}'}
LIST_H = {"list.h": "struct List {\n  void add(int);\n};"}
# The files, how the message starts, and what else it says.
SENTENCES = {
    "never defined": (
        "void say(int);\nint main() { say(1); }",
        "main.cpp:2: error: say(int) is used here, but no file that was handed in defines it.",
        "int main() { say(1); }",
    ),
    "other parameters": (
        "void say(int);\nint main() { say(1); }\nvoid say(char) {}",
        "main.cpp:2: error: say(int) is used",
        "The say in main.cpp on line 3 has other parameters.",
    ),
    "source left out": (LIST | LIST_H, "main.cpp:3: error: List::add(int)", "left out"),
    "header left out": (LIST, "main.cpp:1: error: list.h is included here", "not handed in"),
    "class name left out": (
        LIST | LIST_H | {"list.cpp": '#include "list.h"\nvoid add(int) {}'},
        "main.cpp:3: error: List::add(int)",
        "in list.cpp on line 2 lacks List::",
    ),
    "static member": (
        "struct A { static int count; };\nint main() { return A::count; }",
        "main.cpp:2: error: A::count is used",
        "static member",
    ),
    "virtual method": (
        "\nstruct Shape { virtual int area(); };\nint main() { Shape shape; }",
        "main.cpp:2: error: A virtual method of Shape",
        "body",
    ),
    "defined in a header": (
        {
            "main.cpp": '#include "a.h"\nint main() { b(); }',
            "a.h": "void b();\nvoid a() {}",
            "b.cpp": '#include "a.h"\nvoid b() {}',
        },
        "a.h:2: error: a() is defined more than once",
        "several files include",
    ),
    "empty": (" \n", "main.cpp is empty.", "hand it in again"),
    "only comments": ("// int main() {}", "main.cpp holds only comments.", "hand it in again"),
    "no main": ("int twice(int n) { return 2 * n; }", "main.cpp has no main function", "upload"),
    "renamed main": ("#define main a\nint main() {}", "main.cpp:1: error: This line", "Remove it"),
    "misspelt main": ("\nint Main() {}", "main.cpp:2: error: The program has no", "named main"),
}


@pytest.mark.parametrize("name", SENTENCES)
def test_what_is_missing_is_told_in_a_sentence(name):
    files, start, words = SENTENCES[name]
    message = error_of(files).message
    assert message.startswith(start)
    assert words in message


@pytest.mark.parametrize(
    ("output", "text"),
    [
        ('Undefined symbols:\n  "say(int)", referenced from:', "undefined reference to 'say(int)'"),
        ("ld: Undefined symbols:\n  a(int, int), referenced from:", "to 'a(int, int)'"),
        ("ld: Undefined symbols:\n  _main, referenced from:", "undefined reference to 'main'"),
        ("duplicate symbol '_total' in:", "multiple definition of 'total'"),
        ("ld.lld: error: undefined symbol: say(int)", "undefined reference to 'say(int)'"),
    ],
)
def test_other_linkers_are_understood(output, text):
    (problem,) = link_problems(output)
    assert problem.text.endswith(text)


def test_a_compile_has_a_time_limit():
    source = "constexpr long spin(long n) { return n ? spin(n - 1) + spin(n - 1) : 0; }\n"
    source += "".join(f"long a{n} = spin(40);\n" for n in range(1000))
    error = error_of(source, compiler="clang++", compile_seconds=1)
    assert error.message == "Compiling took longer than its limit of 1 s."


def test_a_compile_has_a_memory_limit():
    source = "#define A0 1,\n"
    source += "".join(f"#define A{n + 1} A{n} A{n}\n" for n in range(23))
    error = error_of(source + "int a[] = {A23};", compile_memory_mb=200)
    assert "more memory" in error.message


def test_a_compiler_that_cannot_build_anything_is_nobodys_zero():
    with pytest.raises(GraderError, match=r"The compiler crashed|even a correct program"):
        error_of("int main() {}", compile_memory_mb=16)


@pytest.mark.parametrize("compiler", COMPILERS)
def test_a_toolchain_names_itself_and_has_sanitizers(compiler):
    found = pickle.loads(pickle.dumps(toolchain(compiler)))
    assert found.identity.startswith(f"{compiler} {found.major}.")
    assert has_sanitizers(found)


def test_clang_is_used_where_it_is_the_compiler(monkeypatch, tmp_path):
    (tmp_path / "clang++").symlink_to(shutil.which("clang++"))
    expected = toolchain("clang++")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CXX", raising=False)
    assert find_toolchain() == expected


@pytest.mark.parametrize("chosen", ["", "missing++", "/bin/true", "'"])
def test_a_missing_compiler_gets_one_line(monkeypatch, tmp_path, chosen):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("CXX", chosen)
    with pytest.raises(MissingToolError, match=r"\A[^\n]*install g\+\+[^\n]*\Z"):
        find_toolchain()
