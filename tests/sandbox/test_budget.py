from grader.model.settings import Limits
from grader.sandbox.budget import Budget
from grader.sandbox.watchdog import TICK


def test_a_program_starts_with_the_full_limits():
    budget = Budget(Limits())
    assert budget.seconds(opening=False) == 1
    assert budget.output(24) == 1024 * 1024 - 24


def test_the_time_allowed_to_150_hangs_is_under_ten_seconds():
    budget, total = Budget(Limits()), 0
    for _ in range(150):
        total += 1.25 * budget.seconds(opening=False) + 3 * TICK
        budget.hangs += 1
    assert total < 10


def test_limits_stay_well_above_what_finished_replies_needed():
    budget = Budget(Limits(), hangs=100, floods=100)
    budget.note_reply(0.1, 100_000, opening=False)
    assert budget.seconds(opening=False) > 0.4
    assert budget.seconds(opening=True) < 0.1
    assert budget.output(0) > 400_000


def test_a_game_that_takes_more_work_keeps_more_time():
    assert Budget(Limits(), hangs=5, effort=10).seconds(opening=False) == 0.4
    assert Budget(Limits(), hangs=5, effort=1000).seconds(opening=False) == 1
