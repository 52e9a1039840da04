import pytest

from grader.errors import GraderError
from grader.model.verdict import Verdict
from grader.service.folder import open_folder
from grader.service.store import Store


def write(path, name, data, inputs=""):
    with open_folder(path, print) as folder:
        folder.write(name, data, inputs)
    return folder


def test_a_file_of_ours_is_replaced(tmp_path):
    write(tmp_path, "grades.csv", b"old")
    assert write(tmp_path, "grades.csv", b"new").set_aside == []
    assert (tmp_path / "grades.csv").read_bytes() == b"new"


def test_files_that_the_ta_wrote_or_edited_are_kept_under_other_names(tmp_path):
    for number, text in enumerate(("written by the TA", "edited by the TA"), 1):
        (tmp_path / "grades.csv").write_text(text)
        folder = write(tmp_path, "grades.csv", b"ours")
        assert folder.set_aside == [("grades.csv", f"grades.yours-{number}.csv")]
    assert (tmp_path / "grades.yours-1.csv").read_text() == "written by the TA"
    assert (tmp_path / "grades.yours-2.csv").read_text() == "edited by the TA"


def test_only_our_own_unedited_stale_files_are_removed(tmp_path):
    for name in ("a/stale.html", "a/edited.html", "a/wanted.html", "b/stale.html"):
        write(tmp_path, name, b"ours")
    (tmp_path / "a/edited.html").write_text("edited")
    (tmp_path / "a/notes.html").write_text("notes")
    with open_folder(tmp_path, print) as folder:
        folder.remove_all_but({"a/wanted.html"})
    left = {path.name for path in (tmp_path / "a").iterdir()}
    assert left == {"edited.yours-1.html", "notes.html", "wanted.html"}
    assert not (tmp_path / "b").exists()


def test_an_interrupted_write_leaves_the_old_file_ours_and_no_litter(tmp_path):
    write(tmp_path, "a/page.html", b"old", "old inputs")
    write(tmp_path, "a/page.html", b"new", "new inputs")
    (tmp_path / "a/page.html").write_bytes(b"old")
    (tmp_path / "a/.123.grader-partial").write_bytes(b"ne")
    with (tmp_path / ".grader/written.jsonl").open("ab") as journal:
        journal.write(b'{"format":1,"na')
    with open_folder(tmp_path, print) as folder:
        assert not folder.is_current("a/page.html", "new inputs")
        folder.write("a/page.html", b"newer", "newer inputs")
    with open_folder(tmp_path, print) as folder:
        assert folder.is_current("a/page.html", "newer inputs")
    assert [path.name for path in (tmp_path / "a").iterdir()] == ["page.html"]


def test_the_wait_for_another_run_ends(tmp_path, monkeypatch):
    monkeypatch.setattr("grader.service.folder.LOCK_WAIT_SECONDS", 0.05)
    with open_folder(tmp_path), pytest.raises(GraderError, match="Another run still holds"):
        write(tmp_path, "grades.csv", b"")


def test_a_journal_cannot_name_files_outside_its_folder(tmp_path):
    write(tmp_path / "out", "../outside.txt", b"kept")
    with open_folder(tmp_path / "out", print) as folder:
        folder.remove_all_but(())
    assert (tmp_path / "outside.txt").read_bytes() == b"kept"


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-3],
        lambda data: data.replace(b"line 12", b"line 13"),
        lambda data: data.replace(b"cache 1", b"cache 2"),
    ],
    ids=["empty", "cut short", "still decodes", "another format"],
)
def test_a_damaged_cache_entry_reads_as_missing(tmp_path, damage):
    store, verdict = Store(tmp_path), Verdict("no-build", problem="line 12")
    store.put("key", verdict)
    assert store.get("key", Verdict) == verdict
    (tmp_path / "key").write_bytes(damage((tmp_path / "key").read_bytes()))
    assert store.get("key", Verdict) is None
