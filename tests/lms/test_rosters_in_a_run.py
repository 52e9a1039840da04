import pytest

from grader.errors import InputError
from tests.intake.downloads import write_csv
from tests.lms.test_canvas import ADA, WHO, person, possible
from tests.lms.test_moodle_groups import GROUPS, HEADER, ROWS
from tests.scoring.grading import scoring_inputs


def test_the_assignments_name_picks_its_column_of_a_gradebook(tmp_path, minesweeper):
    rows = [[*WHO, "Quiz (7)", "Minesweeper (8)"], possible("5", "50"), person("Ak, Ada", 101)]
    inputs = scoring_inputs(minesweeper, [ADA], worksheet=write_csv(tmp_path / "g.csv", rows))
    assert "Minesweeper (8)" in inputs.notices[0]


def test_an_override_for_a_participant_never_reaches_another_group(tmp_path, minesweeper):
    worksheet = write_csv(tmp_path / "w.csv", [HEADER, *ROWS])
    rows = [["student", "item", "points", "reason"], ["Participant 4", "style", "-3", "Untidy"]]
    overrides = (write_csv(tmp_path / "o.csv", rows),)
    with pytest.raises(InputError, match="unknown student 'Participant 4'"):
        scoring_inputs(minesweeper, GROUPS, worksheet=worksheet, overrides=overrides)
