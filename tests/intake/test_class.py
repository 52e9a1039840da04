import os
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import InputError
from grader.intake import read_class, read_one
from grader.intake.naming import safe_id
from grader.lms import LMSES
from grader.model.download import DownloadName
from tests.intake.downloads import MAIN, RIGHT, link, moodle, right_zip, write_tree, zipped
from tests.scoring.grading import with_policy

OTHER = MAIN + b"// another version\n"


@pytest.fixture(params=["unpacked", "zipped"])
def read(request, tmp_path, minesweeper):
    def read(files, assignment=minesweeper):
        if request.param == "unpacked":
            return read_class(write_tree(tmp_path / "class", files), assignment, LMSES)
        (tmp_path / "class.zip").write_bytes(zipped(files))
        return read_class(tmp_path / "class.zip", assignment, LMSES)

    return read


def flags(submission):
    return [flag.id for flag in submission.flags]


@pytest.mark.parametrize("separator", ["/", "_/", "_"])
def test_each_moodle_layout_keeps_namesakes_apart(read, separator):
    intake = read(
        moodle("Ayşe Yılmaz", 101, right_zip(), separator)
        | moodle("Ayşe Yılmaz", 99, right_zip(source=OTHER), separator)
        | moodle("Katılımcı", 7, right_zip(), separator)
    )
    assert [(s.id, s.participant, s.name) for s in intake.submissions] == [
        ("7", "7", "Katılımcı"),
        ("99", "99", "Ayşe Yılmaz"),
        ("101", "101", "Ayşe Yılmaz"),
    ]
    second = intake.submissions[1]
    assert second.source == f"Ayşe Yılmaz_99_assignsubmission_file{separator}{RIGHT}.zip"
    assert (second.upload, second.sources.files[0].data) == (f"{RIGHT}.zip", OTHER)
    assert not any(s.packaging or s.flags for s in intake.submissions)
    assert intake.ignored == ()


def test_every_entry_is_a_student_or_ignored_with_a_reason(read):
    intake = read(
        right_zip()
        | {
            "ada/src/game.cpp": MAIN,
            "bora.cpp": MAIN,
            "cem.rar": b"Rar!\x1a\x07",
            "empty/": b"",
            "eda_Kaya_Eda_hw1.pdf": b"%PDF",
            "README.md": b"",
            "worksheet.csv": b"",
            "randgen.cpp": b"",
            ".DS_Store": b"",
            "__MACOSX/._bora.cpp": b"",
            "reports/.grader/lock": b"",
            "reports/moodle/feedback.zip": zipped(moodle("A", 1, {"report.html": b""}, "_")),
        }
    )
    assert {s.id: s.sources is not None for s in intake.submissions} == {
        "ada": True,
        "bora": True,
        "cem": False,
        "deniz": True,
        "eda": False,
        "empty": False,
    }
    ignored = {entry.source: entry.reason for entry in intake.ignored}
    litter = {"README.md", "worksheet.csv", "randgen.cpp", ".DS_Store", "__MACOSX", "reports"}
    assert set(ignored) == litter
    assert "output" in ignored["reports"]
    assert not any(s.packaging for s in intake.submissions)


def test_a_correctly_named_file_gives_the_id_and_name(read):
    [student] = read(right_zip("zz_Kaya_Ali_Can_HW1")).submissions
    assert (student.id, student.name) == ("zz", "Ali Can Kaya")


@pytest.mark.parametrize("wrapper", ["download/", "Downloads/hw 1/"])
def test_a_download_is_found_inside_wrapper_folders(read, wrapper):
    files = moodle("A B", 1, right_zip()) | moodle("C D", 2, right_zip())
    intake = read({wrapper + name: data for name, data in files.items()})
    assert [s.source for s in intake.submissions] == [wrapper + name for name in files]


def test_a_download_beside_its_unpacked_self_counts_once(read):
    files = moodle("A B", 1, right_zip())
    intake = read({"download.zip": zipped(files)} | {f"download/{n}": d for n, d in files.items()})
    assert [(s.id, s.flags) for s in intake.submissions] == [("1", ())]
    assert intake.ignored[0].reason.startswith("a copy of")


def test_sections_of_a_class_are_not_students(read):
    sections = {"A": ("a_B_C_hw1", "d_E_F_hw1"), "B": ("g_H_I_hw1", "j_K_L_hw1")}
    files = {
        f"{section}/{stem}.zip": zipped({"main.cpp": MAIN})
        for section, stems in sections.items()
        for stem in stems
    }
    assert [s.id for s in read(files).submissions] == ["a", "d", "g", "j"]


def test_a_zipped_class_folder_is_entered(tmp_path, minesweeper):
    write_tree(tmp_path, {"c.zip": zipped({"class/ada.cpp": MAIN, "class/bora/a.cpp": MAIN})})
    assert [s.id for s in read_class(tmp_path / "c.zip", minesweeper, LMSES).submissions] == [
        "ada",
        "bora",
    ]


def test_online_text_is_ignored_and_its_student_kept(read):
    text = "_assignsubmission_onlinetext/onlinetext.html"
    intake = read(moodle("A", 1, right_zip()) | {f"A_1{text}": b"hi", f"B_2{text}": b"hi"})
    assert intake.submissions[0].sources
    assert "online text" in intake.submissions[1].rejection
    assert len(intake.ignored) == 2


@pytest.mark.parametrize(
    ("uploads", "graded"),
    [
        (right_zip() | {"z.zip": zipped({"a.cpp": OTHER})}, f"{RIGHT}.zip"),
        ({"a.zip": zipped({"a.cpp": MAIN}), "B.zip": zipped({"a.cpp": OTHER})}, "B.zip"),
        (right_zip() | {f"{RIGHT}.cpp": OTHER}, f"{RIGHT}.zip"),
        ({"a.zip": zipped({"a.cpp": MAIN}), "z.rar": b"Rar!"}, "a.zip"),
        ({"a.zip": zipped({"a.cpp": MAIN}), "library.cpp": b"int f();"}, "a.zip"),
    ],
)
@pytest.mark.parametrize("separator", ["/", "_"])
def test_of_two_uploads_one_is_graded_and_flagged(read, uploads, graded, separator):
    intake = read(moodle("A", 1, uploads, separator))
    [student] = intake.submissions
    assert (student.upload, flags(student)) == (graded, ["two-uploads"])
    assert len(intake.ignored) == 1


def test_policy_can_take_the_last_upload(read, minesweeper):
    uploads = right_zip() | {"z.zip": zipped({"a.cpp": OTHER})}
    intake = read(moodle("A", 1, uploads), with_policy(minesweeper, two_uploads="last"))
    assert intake.submissions[0].upload == "z.zip"


def test_a_second_download_of_an_upload_is_the_same_student(read):
    [student] = read(right_zip() | {f"{RIGHT} (1).zip": zipped({"a.cpp": OTHER})}).submissions
    assert (student.id, student.upload, flags(student)) == (
        "deniz",
        f"{RIGHT}.zip",
        ["two-uploads"],
    )


def test_a_report_beside_the_zip_is_no_second_upload(read):
    intake = read(moodle("A", 1, right_zip() | {"report.pdf": b"%PDF", ".DS_Store": b""}))
    assert flags(intake.submissions[0]) == []
    assert len(intake.ignored) == 2


@pytest.mark.parametrize("separator", ["/", "_"])
def test_loose_files_in_moodle_are_one_badly_packed_upload(read, separator):
    files = {"board.h": b"", "board.cpp": b"", f"{RIGHT}.cpp": MAIN}
    [student] = read(moodle("A", 1, files, separator)).submissions
    assert {file.path for file in student.sources.files} == set(files)
    assert student.packaging == (
        f"{RIGHT}.cpp was handed in without a zip; put it in {RIGHT}.zip.",
    )
    assert (student.upload, student.flags) == (f"{RIGHT}.cpp", ())


def test_a_zip_that_the_ta_unpacked_costs_nothing(read):
    [student] = read(moodle("A", 1, {f"{RIGHT}/{RIGHT}.cpp": MAIN})).submissions
    assert student.packaging == ()


@pytest.mark.parametrize("separator", ["/", "_"])
def test_a_zip_in_a_moodle_subfolder_is_the_upload(read, separator):
    files = {f"hw/{name}": data for name, data in right_zip().items()}
    [student] = read(moodle("A", 1, files, separator)).submissions
    assert (student.upload, student.packaging) == (f"{RIGHT}.zip", ())


def test_the_tas_own_folders_are_not_students(read):
    intake = read(
        {
            "hw/assignment.toml": b"",
            "hw/cases/a.toml": b"",
            "hw/model.cpp": MAIN,
            "reports/README.md": b"",
            "out/hw1/.grader/lock": b"",
            "ada/check/.grader/lock": b"",
            "ada/a.cpp": MAIN,
        }
    )
    assert [student.id for student in intake.submissions] == ["ada"]
    assert [entry.source for entry in intake.ignored] == ["hw", "out", "reports"]


def test_ids_are_unique_and_do_not_depend_on_the_rest_of_the_class(tmp_path, minesweeper):
    names = ["Ali.cpp", "ali/a.cpp", "Alı.cpp", "ali_Kaya_Ali_hw1.cpp", "ali_Demir_Ali_hw1.cpp"]
    before = read_class(write_tree(tmp_path, dict.fromkeys(names, MAIN)), minesweeper, LMSES)
    after = read_class(write_tree(tmp_path, {"ALI.cc": MAIN, "a.cpp": MAIN}), minesweeper, LMSES)
    assert len({s.id.lower() for s in after.submissions}) == 7
    assert set(before.submissions) < set(after.submissions)


@settings(derandomize=True, database=None)
@given(st.text() | st.sampled_from(["..", "CON", "nul.txt", "=1+1", "-rf", "x" * 300]))
def test_any_name_gives_a_safe_id(name):
    assert re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}", safe_id(name))
    assert safe_id(name).lower().partition(".")[0] not in ("con", "nul")


def test_a_bad_entry_of_the_download_costs_its_student_alone(tmp_path, minesweeper):
    files = moodle("A", 1, right_zip()) | moodle("B", 2, {"../../b.cpp": MAIN})
    files |= {link("C_3_assignsubmission_file/c.cpp"): b"notes.txt", "../d.cpp": MAIN}
    intake = read_class(
        write_tree(tmp_path, {"c.zip": zipped(files)}) / "c.zip", minesweeper, LMSES
    )
    first, second, third = intake.submissions
    assert first.sources
    assert "leads out" in second.rejection
    assert "is a link" in third.rejection
    assert [entry.source for entry in intake.ignored] == ["../d.cpp"]


def test_links_do_not_bring_in_the_tas_files(tmp_path, minesweeper):
    write_tree(tmp_path, {"private/model.cpp": MAIN, "class/ada/a.cpp": OTHER, "class/bora/": b""})
    (tmp_path / "class/ada/model.h").symlink_to(tmp_path / "private/model.cpp")
    (tmp_path / "class/bora/all").symlink_to(tmp_path / "private")
    (tmp_path / "class/cem.cpp").symlink_to(tmp_path / "private/model.cpp")
    os.mkfifo(tmp_path / "class/ada/pipe.cpp")
    intake = read_class(tmp_path / "class", minesweeper, LMSES)
    ada, bora = intake.submissions
    assert ([file.data for file in ada.sources.files], flags(ada)) == ([OTHER], ["not-read"])
    assert "link" in bora.rejection
    assert [entry.source for entry in intake.ignored] == ["cem.cpp"]


def test_names_that_unzip_left_in_a_code_page_or_with_backslashes(tmp_path, minesweeper):
    name = os.fsdecode("Şule Çağ_5_assignsubmission_file\\src\\ödev.cpp".encode("cp857"))
    [student] = read_class(write_tree(tmp_path, {name: MAIN}), minesweeper, LMSES).submissions
    assert (student.name, student.sources.main) == ("Şule Çağ", "ödev.cpp")


@pytest.mark.parametrize(
    ("files", "path", "message"),
    [
        ({}, "missing", "no such file"),
        ({"class/README.md": b""}, "class", "holds no submissions"),
        ({"c.zip": zipped({"a.cpp": MAIN})[:40]}, "c.zip", "nor a zip that opens"),
    ],
)
def test_an_input_that_is_no_class(tmp_path, minesweeper, files, path, message):
    with pytest.raises(InputError, match=message):
        read_class(write_tree(tmp_path, files) / path, minesweeper, LMSES)


def test_one_students_own_folder_is_a_class_of_one(tmp_path, minesweeper):
    files = {f"{RIGHT}.cpp": MAIN, "field.cpp": b"int size;", "field.h": b""}
    [submission] = read_class(write_tree(tmp_path / RIGHT, files), minesweeper, LMSES).submissions
    assert {file.path.rpartition("/")[2] for file in submission.sources.files} == files.keys()


def test_a_download_is_not_taken_for_one_students_upload(tmp_path, minesweeper):
    files = {f"A B_{number}_assignsubmission_file/main.cpp": MAIN for number in (1, 2)}
    (tmp_path / "download.zip").write_bytes(zipped(files))
    for path in (tmp_path / "download.zip", write_tree(tmp_path / "download", files)):
        with pytest.raises(InputError, match="grader run"):
            read_one(path, minesweeper, LMSES)


def test_a_file_of_a_flat_download_keeps_its_own_name(tmp_path, minesweeper):
    path = tmp_path / f"D O_1_assignsubmission_file_{RIGHT}.zip"
    path.write_bytes(zipped({f"{RIGHT}.cpp": MAIN}))
    submission = read_one(path, minesweeper, LMSES)
    assert (submission.upload, submission.packaging) == (f"{RIGHT}.zip", ())


class FlatLms:
    """Names each file `student~id~file`, and numbers a file name that was used before."""

    title, upload_files = "Flat", ()

    def may_have_named(self, names):
        return True

    def read_name(self, name):
        found = re.fullmatch(r"(\w+)~(\w+)~(\w+)(?:-\d)?(\.\w+)", name)
        return found and DownloadName(found[2], found[1], found[3] + found[4])


def test_another_lms_can_have_several_files_for_a_student_and_rename_them(tmp_path, minesweeper):
    files = {"ada~x7~main-1.cpp": MAIN, "ada~x7~board.h": b"int n;\n", "can~12~main.cpp": MAIN}
    intake = read_class(write_tree(tmp_path, files), minesweeper, [*LMSES, FlatLms()])
    paths = {s.id: sorted(file.path for file in s.sources.files) for s in intake.submissions}
    assert paths == {"12": ["main.cpp"], "x7": ["board.h", "main.cpp"]}
