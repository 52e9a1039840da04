import random
import shutil
import tracemalloc
import zipfile
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

import reference
from grader.errors import InputError
from grader.intake import read_one
from grader.languages.cpp.detection import defines_main
from grader.lms import LMSES
from grader.model.submission import SourceFile
from tests.intake.downloads import (
    MAIN,
    RIGHT,
    deflate64,
    legacy_zip,
    link,
    with_method,
    with_password,
    write_tree,
    zipped,
)
from tests.scoring.grading import with_policy, with_settings

PROJECT = b'<ClCompile Include="game.cpp" />\n<ClCompile Include="lib\\extra.cpp" />'


@pytest.fixture
def read(tmp_path, minesweeper):
    def read(upload, name=f"{RIGHT}.zip", assignment=minesweeper):
        (tmp_path / name).write_bytes(upload if isinstance(upload, bytes) else zipped(upload))
        return read_one(tmp_path / name, assignment, LMSES)

    return read


def paths(submission):
    return [file.path for file in submission.sources.files]


def nested(depth):
    data = zipped({"main.cpp": MAIN})
    for _ in range(depth - 1):
        data = zipped({"inner.zip": data})
    return data


def with_limits(assignment, **limits):
    changed = msgspec.structs.replace(assignment.settings.limits, **limits)
    return with_settings(assignment, limits=changed)


@pytest.mark.parametrize(
    "upload",
    [
        {"hw/hw 1/main.cpp": MAIN, "__MACOSX/hw/hw 1/._main.cpp": b"\0\5", "hw/.DS_Store": b""},
        {"hw\\": b"", "hw\\src\\main.cpp": MAIN},
        {"./main.cpp": MAIN, "tempCodeRunnerFile.cpp": b"x +", ".history/main_1.cpp": MAIN},
        {"main.cpp": MAIN, "build/CMakeFiles/3.27/CMakeCXXCompilerId.cpp": MAIN},
        {"a/main.cpp": MAIN, "a.xcodeproj/project.pbxproj": b"", link("DerivedData/a/now"): b"A"},
        {"a/main.cpp": MAIN, "a.sln": b"", "x64/Debug/a.exe": b"MZ", ".vs/a/v17/ipch/a.ipch": b""},
        nested(3),
        zipped({"main.cpp": MAIN}, zipfile.ZIP_BZIP2),
        zipped({"main.cpp": MAIN}, zipfile.ZIP_LZMA),
    ],
    ids=range(9),
)
def test_the_program_is_found_among_the_clutter(read, upload):
    submission = read(upload)
    assert [(f.path, f.data) for f in submission.sources.files] == [("main.cpp", MAIN)]
    assert submission.flags == ()


@pytest.mark.parametrize("encoding", ["cp857", "cp1254", "utf-8"])
@pytest.mark.parametrize("name", ["ödev.cpp", "mayın_tarlası.cpp", "IŞIĞÜÇ İş.cpp"])
def test_turkish_names_in_any_encoding(read, name, encoding):
    assert read(legacy_zip(name, encoding)).sources.main == name


def test_build_output_is_never_inflated(read):
    archive = zipped({"Debug/a.pdb": b"debug data" * 9, "main.cpp": MAIN}, zipfile.ZIP_STORED)
    assert paths(read(archive.replace(b"debug data", b"wrong sum!"))) == ["main.cpp"]


def test_a_large_inner_zip_is_not_held_in_memory(read, monkeypatch):
    monkeypatch.setattr("grader.intake.archive.IN_MEMORY", 1000)
    inner = zipped({"a.h": b"", "a.pdb": bytes(200_000), "main.cpp": MAIN}, zipfile.ZIP_STORED)
    assert paths(read({"inner.zip": inner})) == ["a.h", "main.cpp"]


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        ({"main.cpp": MAIN, "../a.txt": b""}, "leads out"),
        ({"a\\..\\..\\main.cpp": MAIN}, "leads out"),
        ({"/a/main.cpp": MAIN}, "leads out"),
        ({"C:\\main.cpp": MAIN}, "leads out"),
        ({"main.cpp": MAIN, link("a.h"): b"notes.txt"}, "is a link"),
        (with_password(zipped({"main.cpp": MAIN})), "needs a password"),
        (nested(4), "nested deeper than the limit of 3"),
        ({"main.cpp": MAIN, "a.pdb": bytes(2 << 20)}, "size limit of 1 MB"),
        ({f"{n}.zip": zipped({"a": bytes(600_000)}) for n in "ab"}, "size limit of 1 MB"),
        ({f"{n}.txt": b"" for n in range(21)}, "limit of 20 files"),
        ({"a" * 300 + ".cpp": MAIN}, "too long"),
        (b"", "it is empty"),
        (zipped({"main.cpp": MAIN})[:-30], "does not open"),
        (b"Rar!\x1a\x07\x00", "renamed RAR"),
        ({"hw.7z": b"7z"}, "only zip is accepted"),
        ({}, "it is empty"),
        ({"a.sln": b"", "a.exe": b"MZ"}, "no program in C++, only a.exe, a.sln"),
        ({"randgen.cpp": b"", "randgen.h": b""}, "no program"),
        ({"game.py": b"print(1)", "randgen.cpp": b""}, "written in Python"),
        ({"Game.java": b""}, "written in Java"),
    ],
    ids=range(20),
)
def test_a_refusal_names_its_cause(read, minesweeper, upload, cause):
    submission = read(upload, assignment=with_limits(minesweeper, archive_mb=1, archive_files=20))
    assert submission.sources is None
    assert cause in submission.rejection


def test_deflate64_as_windows_writes_it(read):
    source = MAIN + b"\n" * 120_000
    upload = with_method("main.cpp", deflate64(MAIN, 2), 9, source)
    for packed in (upload, {"inner.zip": upload}):
        assert [file.data for file in read(packed).sources.files] == [source]


@pytest.mark.parametrize(
    "compressed",
    [deflate64(MAIN, 100_000), deflate64(MAIN, 0)[:-9], deflate64(MAIN.upper(), 0), b"\xff" * 9],
    ids=["6 GB", "cut short", "other bytes", "no stream"],
)
def test_deflate64_that_is_not_what_the_zip_says(read, compressed):
    assert "damaged" in read(with_method("main.cpp", compressed, 9, MAIN)).rejection


def test_a_method_that_is_not_read_says_how_to_zip_again(read):
    assert "Zip it again" in read(with_method("main.cpp", MAIN, 98, MAIN)).rejection


def test_huge_sources_are_refused(read):
    assert "limit of 16 MB" in read({"main.cpp": b" " * (17 << 20)}).rejection


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_LZMA])
def test_a_member_that_understates_its_size_is_not_inflated(read, method):
    size = 20 << 20
    archive = zipped({"main.cpp": bytes(size)}, method)
    lying = archive.replace(size.to_bytes(4, "little"), (100).to_bytes(4, "little"))
    tracemalloc.start()
    submission = read(lying)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "damaged" in submission.rejection
    assert peak < size * 0.6


def test_no_damage_to_a_zip_stops_the_reading(read):
    chance = random.Random(1)
    whole = zipped({"ödev/main.cpp": MAIN, "a.zip": zipped({"a.h": b"a"}, zipfile.ZIP_BZIP2)})
    for _ in range(400):
        damaged = bytearray(whole)
        for _ in range(chance.randint(1, 4)):
            damaged[chance.randrange(len(whole))] = chance.choice([0, 255, chance.randrange(256)])
        submission = read(bytes(damaged))
        assert bool(submission.sources) != bool(submission.rejection)


def test_an_inner_archive_that_does_not_open_is_flagged(read):
    submission = read({"main.cpp": MAIN, "old.rar": b"Rar!"})
    assert (paths(submission), submission.flags[0].id) == (["main.cpp"], "not-read")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("int main(){}", True),
        ("void\nmain (void)\r\n// start\r\n{", True),
        ("int _tmain(int argc, _TCHAR* argv[]) {", True),
        ("auto main() -> int {", True),
        ("// a comment\rint main() try {", True),
        ("char q = '\"'; int main() { char r = '\"';", True),
        ("void f() { {\n}\nint main() {", True),
        ("#if 0\nint f();\n#else\nint main() {}\n#endif", True),
        ("#define TEST\n#ifdef TEST\nint main() {}\n#endif", True),
        ("#ifdef BOARD_TEST\nint main() {}\n#endif", False),
        ("#if 0\n#ifdef A\n#endif\nint main() {}\n#endif", False),
        ("// int main() {", False),
        ("/* a\nint main() { */", False),
        ('auto s = "int main() {";', False),
        ('auto s = R"x(\nint main() {)x";', False),
        ("int main();\nvoid again() { main(); }", False),
        ("int domain() {} void Game::main() {}", False),
        ("struct Game {\n  int main() {}\n};", False),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_what_counts_as_a_main(source, expected, encoding):
    assert defines_main(SourceFile("main.cpp", source.encode(encoding)).text) is expected


@pytest.mark.parametrize(
    ("files", "main"),
    [
        ({f"a/{RIGHT}.cpp": MAIN, "main.cpp": MAIN * 9}, f"{RIGHT}.cpp"),
        ({f"{RIGHT}.cpp": MAIN, "z_Z_Z_hw1.cpp": MAIN}, f"{RIGHT}.cpp"),
        ({"game.cpp": MAIN, "main.cpp": MAIN, "a.vcxproj": PROJECT}, "game.cpp"),
        ({"main.cpp": MAIN, "game.cpp": MAIN + b" " * 999}, "game.cpp"),
        ({"game.cpp": MAIN, "old/main.cpp": MAIN + b" "}, "game.cpp"),
        ({"main.cpp": MAIN, "second.cpp": MAIN + b" "}, "main.cpp"),
        ({"a.cpp": MAIN + b" ", "b.cpp": MAIN}, "a.cpp"),
        ({"a.cpp": MAIN, "b.cpp": MAIN}, "b.cpp"),
    ],
)
def test_of_several_mains_one_is_chosen_and_flagged(read, files, main):
    submission = read(files)
    assert paths(submission) == [submission.sources.main] == [main]
    assert [flag.id for flag in submission.flags] == ["several-mains"]


@pytest.mark.parametrize(
    ("files", "kept"),
    [
        (["board.h", "src/board.cpp", "src/part 1.cpp", "src/part 2.cpp"], 4),
        (["board.h", "board.cpp", "backup/board.h", "backup/board.cpp", "board (1).cpp"], 2),
        (["board.h", "board.cpp", "lab/main.cpp", "lab/board.cpp", "lab/stack.cpp"], 2),
        (["lab/board.h", "lab/board.cpp", "lab/main.cpp", "lab/stack.cpp"], 2),
        (["lib/extra.cpp", "board.h", "board.cpp", "a.vcxproj", "first_try.cpp"], 3),
    ],
)
def test_own_files_come_along_but_not_copies_or_other_projects(read, files, kept):
    contents = {"lab/main.cpp": MAIN, "a.vcxproj": PROJECT}
    upload = {name: contents.get(name, b"") for name in files}
    submission = read(upload | {"game.cpp": b'#include "Board.h"\n' + MAIN})
    assert set(paths(submission)) == {"game.cpp", *files[:kept]}


def test_files_of_one_name_that_are_both_included_are_both_kept(read):
    files = dict.fromkeys(["a/io.cpp", "a/io.h", "b/io.cpp", "b/io.h"], b"")
    main = b'#include "a/io.h"\n#include "b\\io.h"\n' + MAIN
    assert paths(read(files | {"main.cpp": main})) == [*files, "main.cpp"]


def test_a_source_without_a_main_goes_to_the_compiler(read):
    submission = read({"game.cpp": b"int mian() {}", "board.cpp": b"", "randgen.cpp": b" " * 99})
    assert (submission.sources.main, submission.flags) == ("game.cpp", ())
    assert len(paths(submission)) == 3


@pytest.mark.parametrize(
    ("files", "main"),
    [
        ({"hw/game.py": b""}, "game.py"),
        ({"main.py": b"", "rules.py": b"long" * 9}, "main.py"),
        ({f"{RIGHT}.py": b"", "rules.py": b""}, f"{RIGHT}.py"),
        ({"a.py": b"import rules", "rules.py": b"long" * 9}, "a.py"),
        ({"hw/game/__main__.py": b"", "hw/game/rules.py": b""}, "game/__main__.py"),
    ],
)
def test_the_main_of_a_python_program(read, minesweeper, files, main):
    submission = read(files, assignment=with_settings(minesweeper, languages=("cpp", "python")))
    assert (submission.sources.language, submission.sources.main) == ("python", main)
    assert len(paths(submission)) == len(files)


def test_the_reference_is_taken_only_where_python_is_allowed(tmp_path, minesweeper):
    copy = shutil.copytree(Path(reference.__file__).parent, tmp_path / "reference")
    assert "takes C++ only" in read_one(copy, minesweeper).rejection
    allowed = with_settings(minesweeper, languages=("python",))
    assert read_one(copy, allowed).sources.main == "reference/__main__.py"


@pytest.mark.parametrize(
    ("archive", "main", "advice"),
    [
        (f"{RIGHT}.zip", f"{RIGHT}.cpp", []),
        ("u2_Kaya_Ali_Can_HW1.ZIP", "a/u2_Kaya_Ali_Can_Hw1.cpp", []),
        (f"{RIGHT}.zip", "Source.cpp", [f"{RIGHT}.cpp"]),
        (f"{RIGHT}.rar", f"{RIGHT}.cpp", [f"{RIGHT}.zip"]),
        ("hw1_hoz_HasanOz.zip", f"{RIGHT}.cpp", [f"{RIGHT}.zip"]),
        ("deniz_Örnek_Deniz_hw1 (1).zip", "a.cpp", [f"{RIGHT}.zip", f"{RIGHT}.cpp"]),
        (f"{RIGHT}.zip", f"{RIGHT}.cpp.cpp", [f"{RIGHT}.cpp"]),
        ("Ornek_Deniz_hw1.zip", f"{RIGHT}.cpp", [f"{RIGHT}.zip"]),
        (
            "a_B_C_hw2.zip",
            "a.cpp",
            ["username_Lastname_Firstname_hw1.zip", "username_Lastname_Firstname_hw1.cpp"],
        ),
    ],
)
def test_packaging_says_the_right_name(read, archive, main, advice):
    problems = read({main: MAIN}, archive).packaging
    assert [problem.split()[-1].rstrip(".") for problem in problems] == advice


def test_what_is_already_unpacked_is_not_judged(tmp_path, read, minesweeper, monkeypatch):
    assert read(MAIN, "ödev.cpp").packaging == ()
    monkeypatch.chdir(write_tree(tmp_path / "my work", {"a.cpp": MAIN}))
    submission = read_one(Path(), minesweeper)
    assert (submission.id, paths(submission), submission.packaging) == ("my_work", ["a.cpp"], ())


def test_packaging_can_be_switched_off(read, minesweeper):
    assignment = with_policy(minesweeper, file_suffix="")
    assert read({"a.cpp": MAIN}, "a.zip", assignment).packaging == ()


def test_a_file_of_a_flat_download_is_judged_by_its_own_name(read):
    flat = read({f"{RIGHT}.cpp": MAIN}, f"D O_1_assignsubmission_file_{RIGHT}.zip")
    assert replace(flat, source=f"{RIGHT}.zip") == read({f"{RIGHT}.cpp": MAIN})


def test_a_missing_path_is_a_wrong_call(tmp_path, minesweeper):
    with pytest.raises(InputError, match="no such file"):
        read_one(tmp_path / "missing.zip", minesweeper)
