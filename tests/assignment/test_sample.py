from pathlib import Path

import pytest

from grader.assignment.folders import files_under

SAMPLE = "Numbers: [[1 2]]\nSum: 3\nNumbers: [[quit]]\n"


@pytest.mark.parametrize("sample", [SAMPLE, "Numbers: [[1 2]]\nSum:\n3\n"], ids=["whole", "cut"])
def test_a_pasted_sample_gives_the_inputs(cli, start, sample):
    start()
    cli("record hw one --sample -", sample)
    assert '"1 2"' in Path("hw/cases/one.toml").read_text()


def test_a_typo_in_the_model_is_shown_and_mended_by_a_refresh(cli, start):
    model = start() / "reference" / "model.py"
    right = model.read_text()
    model.write_text(right.replace("Sum:", "Summ:"))
    Path("run.txt").write_text(SAMPLE.replace("\n", "\r\n"), encoding="utf-16")
    shown = cli("record hw one --sample run.txt", code=1)
    assert "the handout: Sum: 3\n  the model:   Summ: 3" in shown
    model.write_text(right)
    assert "Refreshed: one." in cli("verify hw --refresh")


def test_an_answer_that_the_sample_lacks_is_shown(cli, start):
    start()
    assert "the model:   Sum: 3" in cli("record hw one --sample -", "Numbers: [[1 2]]\n", code=1)


@pytest.mark.parametrize(
    ("sample", "message"),
    [
        ("Numbers: 1 2\nSum: 3\n", "no typed input is marked"),
        (SAMPLE + "Numbers: [[4\n", "line 4: a [[ is not closed"),
        (SAMPLE + "Numbers: [[4]]\n", "ends without reading input 3"),
    ],
)
def test_a_sample_that_cannot_be_played_changes_nothing(cli, start, sample, message):
    before = files_under(start())
    assert message in cli("record hw one --sample -", sample, code=2)
    assert files_under(Path("hw")) == before
