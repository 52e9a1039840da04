"""What this machine cannot read is never held against a student."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from grader.intake import read_class
from grader.lms import LMSES
from tests.intake.downloads import MAIN, moodle, right_zip, write_tree, zipped

NOBODY = 65534
UPLOAD = zipped({"main.cpp": MAIN})


@contextmanager
def as_an_ordinary_user():
    """Root may read anything."""
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.parametrize(
    ("files", "locked"),
    [
        ({"ada.zip": UPLOAD}, "ada.zip"),
        ({"ada": UPLOAD}, "ada"),
        ({"ada.cpp": MAIN}, "ada.cpp"),
        ({"ada/main.cpp": MAIN}, "ada"),
        ({"ada/main.cpp": MAIN, "ada/list.h": b""}, "ada/list.h"),
        ({"ada/old.cpp": MAIN, "ada/final.zip": UPLOAD}, "ada/final.zip"),
        ({"ada/old.cpp": MAIN, "ada/src/main.cpp": MAIN}, "ada/src"),
        (moodle("Ada", 1, {"a.zip": UPLOAD}), "Ada_1_assignsubmission_file"),
        (moodle("Ada", 1, {"a.zip": UPLOAD, "b.zip": UPLOAD}), "Ada_1_assignsubmission_file/a.zip"),
        (moodle("Ada", 1, {"hw/a.zip": UPLOAD, "hw/x/": b""}), "Ada_1_assignsubmission_file/hw/x"),
    ],
)
def test_an_upload_that_the_user_may_not_read(minesweeper, files, locked):
    # pytest's own temporary folders are closed to other users.
    with tempfile.TemporaryDirectory() as temporary:
        folder = write_tree(Path(temporary), files | {"can.zip": UPLOAD, "efe.zip": UPLOAD[:50]})
        folder.chmod(0o755)
        read_class(folder, minesweeper, LMSES)  # Nothing is left to import as the other user.
        (folder / locked).chmod(0)
        with as_an_ordinary_user():
            by_id = {s.id: s for s in read_class(folder, minesweeper, LMSES).submissions}
    can, efe, [ada] = by_id.pop("can"), by_id.pop("efe"), by_id.values()
    assert (ada.unreadable, ada.sources) == (True, None)
    assert "permission denied" in ada.rejection
    assert temporary not in ada.rejection
    assert can.sources
    assert (efe.unreadable, "damaged" in efe.rejection) == (False, True)


@pytest.mark.parametrize("upload", [{"main.cpp": MAIN}, right_zip()])
def test_damage_to_the_download_itself_is_not_the_students(tmp_path, minesweeper, upload):
    files = moodle("Ada", 1, upload) | moodle("Can", 2, {"a.zip": UPLOAD[:50]})
    download = bytearray(zipped(files))
    download[30 + len(next(iter(files))) + 20] ^= 0xFF
    (tmp_path / "download.zip").write_bytes(download)
    ada, can = read_class(tmp_path / "download.zip", minesweeper, LMSES).submissions
    assert (ada.unreadable, "fetch it again" in ada.rejection) == (True, True)
    assert (can.unreadable, "damaged" in can.rejection) == (False, True)
