"""A messy class of 30, from Moodle's download to the two files that go back."""

import io
import json
import zipfile
from typing import NamedTuple

import pytest

from tests.corpus import EDITS, SOLUTIONS, apply
from tests.intake.downloads import (
    ENGLISH,
    SUBMITTED,
    TURKISH,
    legacy_zip,
    link,
    moodle,
    read_csv,
    row,
    with_password,
    write_csv,
    write_tree,
    zipped,
)


def edited(*names):
    edits = {edit.name: edit for edit in EDITS if edit.solution == "structs"}
    return apply("structs", [edits[name] for name in names]).encode()


GOOD = SOLUTIONS["structs"].encode()
NO_EXIT = edited("exit-is-silent", "exit-does-not-end")  # Fails every case of a 2-point check.
FOR_VISUAL_STUDIO = edited("visual-studio-habits").decode().replace("\n", "\r\n").encode("utf-16")
BROKEN = GOOD + b"\nint unfinished(\n"
HELLO = b"int main() { return 0; }\n"

# One file name for all keeps the distinct programs, and so the compiles, few.
ZIP, CPP = "user_Last_First_hw1.zip", "user_Last_First_hw1.cpp"


def packed(files):
    return {ZIP: zipped(files)}


class Case(NamedTuple):
    name: str
    uploads: dict
    score: float
    flags: str = ""
    status: str = SUBMITTED


TIDY = packed({CPP: GOOD})
CLASS = dict(
    enumerate(
        [
            Case("Deniz Örnek", TIDY, 100),
            Case("Ali Kaya", TIDY, 100, status=f"{SUBMITTED} - 2 days 1 hour early"),
            Case("Ali Kaya", packed({CPP: NO_EXIT}), 98),
            Case("Şule Işık", packed({f"hw/ödev/{CPP}": GOOD, f"__MACOSX/._{CPP}": b"\0"}), 100),
            Case("Bora Çağ", packed({"inner.zip": zipped({CPP: GOOD})}), 100),
            Case(
                "Can Güneş",
                packed(
                    {
                        "hw\\hw.sln": b"",
                        f"hw\\hw\\{CPP}": FOR_VISUAL_STUDIO,
                        "hw\\x64\\Debug\\hw.pdb": bytes(5 << 20),
                        "hw\\.vs\\hw\\v17\\Browse.VC.db": bytes(5 << 20),
                    }
                ),
                100,
            ),
            Case("Duru Ay", packed({f"hw/{CPP}": GOOD, "hw.xcodeproj/project.pbxproj": b""}), 100),
            Case("Ece Su", {ZIP: legacy_zip(f"ödevim/{CPP}", "cp857", GOOD)}, 100),
            Case("Efe Dağ", packed({CPP: GOOD, "main.cpp": HELLO}), 100, "several-mains"),
            Case("Gül Er", TIDY | {"z.zip": zipped({CPP: BROKEN})}, 100, "two-uploads"),
            Case("Hale Ak", {"ödev son.zip": zipped({CPP: GOOD})}, 95),
            Case("İpek Tan", {CPP: GOOD}, 95),
            Case("Jale Öz", {"hw.zip": legacy_zip("mayın.cpp", "cp1254", GOOD)}, 95),
            Case("Kaan Ün", TIDY, 90, status=f"{SUBMITTED} - 3 hours 5 mins late"),
            Case("Lale Uz", {CPP: NO_EXIT}, 83, status=f"{SUBMITTED} - 23 hours 59 mins late"),
            Case("Mert As", TIDY, 0, "too-late", f"{SUBMITTED} - 1 day late"),
            Case("Naz İl", TIDY, 100, "draft", "Draft (not submitted)"),
            Case("Oya Al", packed({CPP: BROKEN}), 0),
            Case("Ömer Ok", {"hw1.rar": b"Rar!\x1a\x07\x00"}, 0, "rejected"),
            Case("Pınar Et", {ZIP: TIDY[ZIP][:200]}, 0, "rejected"),
            Case("Rana İz", {ZIP: with_password(TIDY[ZIP])}, 0, "rejected"),
            Case("Sarp Ad", packed({f"../{CPP}": GOOD}), 0, "rejected"),
            Case("Tan Us", packed({CPP: GOOD, link("notes.h"): b"notes.txt"}), 0, "rejected"),
            Case("Umut Ön", packed({"game.py": b"print('You won!')"}), 0, "rejected"),
            Case("Ülkü Ev", packed({"hw.sln": b"", "hw.exe": b"MZ"}), 0, "rejected"),
            Case("=SUM(1,2)", TIDY | {"report.pdf": b"%PDF"}, 100),
            # The overrides below decide these.
            Case("Veli Can", TIDY, 100, status=f"{SUBMITTED} - 2 days 3 hours late"),
            Case("Yağmur Gök", packed({CPP: NO_EXIT}), 99.5),
            Case("Zeki Taş", TIDY, 96.5),
            Case("Ada Yel", {CPP: GOOD}, 100),
        ],
        start=101,
    )
)
OVERRIDES = [
    ["Objections, homework 1"],
    ["Student", "Item", "Points", "Reason"],
    ["127", "late", "0", "Medical report"],
    ["yağmur gök", "exit", "1,5", "Objection upheld"],
    ["Zeki Taş", "style", "-3,5", "No comments"],
    ["130", "packaging", "0", "Moodle refused the zip"],
]
ROWS = [row(number, case.name, case.status) for number, case in CLASS.items()]
ROWS.append(row(200, "Eren Yok", "No submission"))


def download(separator):
    files = {"Deniz Örnek_101_assignsubmission_onlinetext/onlinetext.html": b"<p>Hello</p>"}
    for number, case in CLASS.items():
        files |= moodle(case.name, number, case.uploads, separator)
    return files


def run(grader, folder, *arguments):
    """The run's summary, the worksheet's rows and the students of results.json."""
    finished = grader("run", *arguments, "--out", "out", cwd=folder)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    worksheet = read_csv((folder / "out/moodle/worksheet.csv").read_bytes())
    results = json.loads((folder / "out/results.json").read_bytes())
    return " ".join(finished.stdout.split()), worksheet, results


@pytest.fixture
def folder(tmp_path):
    write_csv(tmp_path / "worksheet.csv", [ENGLISH, *ROWS])
    write_csv(tmp_path / "overrides.csv", OVERRIDES, ";", "cp1254")
    return write_tree(tmp_path, {"download.zip": zipped(download("/"))})


def test_every_grade_reaches_moodle_and_survives_a_regrade(grader, folder):
    inputs = {path: path.read_bytes() for path in folder.iterdir()}
    options = ["--worksheet", "worksheet.csv", "--overrides", "overrides.csv"]
    summary, worksheet, results = run(grader, folder, "download.zip", *options)

    assert len(CLASS) == 30
    grades = {f"Participant {number}": f"{case.score:g}" for number, case in CLASS.items()}
    assert {r["Identifier"]: r["Grade"] for r in worksheet} == grades | {"Participant 200": ""}
    for filled, original in zip(worksheet, ROWS, strict=True):
        kept = [cell.removeprefix("'") for cell in filled.values()]
        assert kept[:4] + kept[5:9] == original[:4] + original[5:9]
    flags = {int(s["id"]): " ".join(f["id"] for f in s["flags"]) for s in results["students"]}
    assert flags == {number: case.flags for number, case in CLASS.items()}
    assert len(results["ignored"]) == 3
    assert "Eren Yok" in summary
    assert_each_gets_their_own_report(folder / "out")
    assert {path: path.read_bytes() for path in inputs} == inputs

    # The same class unpacked, flat, from a Turkish site and out of 20, with one more late upload.
    write_tree(folder / "flat", download("_"))
    write_csv(folder / "tr.csv", [TURKISH, *map(in_turkish, ROWS)], ";", "utf-16")
    summary, worksheet, _ = run(grader, folder, "flat", "--worksheet", "tr.csv")
    scores = [90, *(case.score for case in list(CLASS.values())[1:])]
    assert [r["Not"] for r in worksheet] == [f"{s / 5:g}".replace(".", ",") for s in scores] + [""]
    assert "Deniz Örnek (101): 100 -> 90 (late penalty 0 -> 10)" in summary


def assert_each_gets_their_own_report(out):
    with zipfile.ZipFile(io.BytesIO((out / "moodle/feedback.zip").read_bytes())) as archive:
        reports = {name.split("_", 1)[1]: archive.read(name) for name in archive.namelist()}
    assert reports == {
        f"{n}_assignsubmission_file_report.html": (out / f"students/{n}.html").read_bytes()
        for n in CLASS
    }
    assert b"Medical report" in reports["127_assignsubmission_file_report.html"]


def in_turkish(cells):
    identifier, name, email, status, *_ = cells
    if identifier == "Participant 101":
        status += " - 5 mins late"
    words = {
        SUBMITTED: "Not verilmesi için gönderildi",
        "No submission": "Gönderim yok",
        "days": "gün",
        "day": "gün",
        "hours": "saat",
        "hour": "saat",
        "mins": "dk",
        "late": "sonrası",
        "early": "öncesi",
    }
    for english, turkish in words.items():
        status = status.replace(english, turkish)
    return [f"Katılımcı{identifier[-3:]}", name, email, status, "", "20,00", "Evet", "-", "-", ""]
