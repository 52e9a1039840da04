import json
from pathlib import Path

from grader.assignment.folders import files_under
from grader.assignment.load import load_assignment
from grader.judging import load_judge


def everything_in(folder):
    return repr(files_under(Path(folder)))


def test_the_copy_grades_without_hidden_cases_or_the_model(cli, start):
    folder = start("print(open('in.txt').read(), input('Word: '))  # MODEL")
    Path("in.txt").write_text("SECRET-DATA")
    cli("record hw concealed --hidden --file in.txt", "SECRET-INPUT")
    Path("in.txt").write_text("public")
    cli("record hw open --file in.txt", "hello")
    (folder / "notes.txt").write_text("SECRET-NOTE")
    (folder / "provided").mkdir()
    (folder / "provided/course.h").write_text("int course();")

    assert "out of 50 points" in cli("export hw public")
    for secret in ("SECRET", "MODEL", "concealed"):
        assert secret not in everything_in("public")
    assert "int course();" in everything_in("public")
    result = json.loads(cli("check model.py --assignment public --json"))
    assert (result["score"], result["max_score"]) == (50, 50)
    assert "students' copy" in cli("verify public", code=2)
    assert "not empty" in cli("export hw public", code=2)


def test_a_copy_with_no_case_is_refused(cli, start):
    start()
    cli("record hw one --hidden", "quit")
    assert "nothing to export" in cli("export hw public", code=2)
    assert not Path("public").exists()


def test_hidden_tables_are_left_out_of_written_cases(cli):
    cli("init mine --from minesweeper")
    hidden = '\n# SECRET remark\n[[cases]]\nname = "SECRET"\nplay = ["exit"]\nhidden = true\n'
    usual = Path("mine/cases/exit.toml")
    usual.write_text(usual.read_text() + hidden)
    Path("mine/cases/more.toml").write_text(f'format = 1\ncheck = "exit"\n{hidden}')

    assert "leaving out 2 hidden cases" in cli("export mine public")
    assert "SECRET" not in everything_in("public")
    assert not Path("public/cases/more.toml").exists()
    copy = load_assignment("public")
    assert copy.provided == load_assignment("mine").provided
    assert load_judge(copy)

    usual.unlink()
    assert "Leave a case visible in each of: exit" in cli("export mine other", code=2)
    assert not Path("other").exists()


def test_stale_transcripts_are_not_handed_out(cli, start):
    folder = start()
    cli("record hw sums", "1 2\nquit")
    model = folder / "reference/model.py"
    model.write_text(model.read_text().replace("Sum:", "Total:"))
    assert "out of date" in cli("export hw public", code=2)
    assert not Path("public").exists()
