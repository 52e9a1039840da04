from grader.run.allowance import Allowance
from grader.run.watch import TICK
from grader.settings import Limits


def test_a_program_starts_with_the_full_limits():
    allowance = Allowance(Limits())
    assert allowance.seconds(opening=False) == 1
    assert allowance.output(24) == 1024 * 1024 - 24


def test_the_time_allowed_to_150_hangs_is_under_ten_seconds():
    allowance, total = Allowance(Limits()), 0
    for _ in range(150):
        total += 1.25 * allowance.seconds(opening=False) + 3 * TICK
        allowance.hangs += 1
    assert total < 10


def test_limits_stay_well_above_what_finished_replies_needed():
    allowance = Allowance(Limits(), hangs=100, floods=100)
    allowance.note_reply(0.1, 100_000, opening=False)
    assert allowance.seconds(opening=False) > 0.4
    assert allowance.seconds(opening=True) < 0.1
    assert allowance.output(0) > 400_000


def test_a_game_that_takes_more_work_keeps_more_time():
    assert Allowance(Limits(), hangs=5, effort=10).seconds(opening=False) == 0.4
    assert Allowance(Limits(), hangs=5, effort=1000).seconds(opening=False) == 1
