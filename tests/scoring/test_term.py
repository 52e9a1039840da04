"""Leaks, source rules, marks by hand and bonuses."""

import pytest
from msgspec.structs import replace

from grader.model.results import Region, RuleBreach
from grader.model.settings import Check, SourceRule
from grader.model.verdict import Crash, Failure, Verdict
from grader.reports.breakdown import score_lines
from grader.reports.triage import queue
from tests.scoring.grading import flag_ids
from tests.scoring.homework import CHECKS, SETTINGS, fault, one, played, scored

LEAKS = tuple(Failure("Leaked.", crash=Crash("a leak", "list.cpp", line)) for line in (20, 8))
RULES = replace(SETTINGS, source_rules=(SourceRule("goto"), SourceRule("vector", points=7)))
GOTO = RuleBreach("goto", "It uses goto.", (Region("a.cpp", 4, 4),))
VECTOR = RuleBreach(
    "vector", "It uses vector: a.cpp line 2.", (Region("a.cpp", 2, 2), Region("a.cpp", 9, 9))
)
BY_HAND = replace(SETTINGS, checks=(*CHECKS, Check("design", 400, by_hand=True)), total_points=500)
BONUS = replace(SETTINGS, checks=(CHECKS[0], replace(CHECKS[1], bonus=True)), total_points=60)


def test_leaks_cost_their_penalty_once_and_name_their_lines():
    settings = replace(SETTINGS, leak_points=5)
    [penalty] = one(played(leaks=LEAKS), settings=settings).penalties
    assert (penalty.id, penalty.points) == ("leaks", 5)
    assert "list.cpp, lines 8, 20" in penalty.reason
    assert one(played(leaks=LEAKS), "ada,leaks,2,r", settings=settings).score == 98


@pytest.mark.parametrize(
    ("breaches", "rows", "score", "flags"),
    [
        ((GOTO,), "", 100, ["forbidden"]),
        ((GOTO, VECTOR), "", 93, ["forbidden"]),
        ((GOTO, VECTOR), "ada,forbidden,0,Allowed", 100, []),
        ((GOTO,), "ada,forbidden,10,r", 90, []),
    ],
)
def test_a_broken_source_rule_costs_only_what_the_ta_set(breaches, rows, score, flags):
    result = one(played(), rows, settings=RULES, breaches=breaches)
    assert (result.score, flag_ids(result)) == (score, flags)


def test_a_broken_source_rule_is_queued_with_its_lines():
    [group] = queue(scored(ada=played(), settings=RULES, breaches=(VECTOR,))).urgent
    assert group.items[0].reason == VECTOR.summary


@pytest.mark.parametrize(("verdict", "earned"), [(played(), 100), (Verdict("no-build"), 0)])
def test_a_grade_is_not_final_until_its_marks_by_hand_are_given(verdict, earned):
    waiting = one(verdict, settings=BY_HAND)
    assert (waiting.score, waiting.is_final, flag_ids(waiting)) == (earned, False, ["unmarked"])
    marked = one(verdict, "ada,design,300,Tidy", settings=BY_HAND)
    assert (marked.score, marked.is_final, flag_ids(marked)) == (earned + 300, True, [])
    assert not marked.is_decided
    assert one(verdict, "ada,final-score,400,r", settings=BY_HAND).is_final


@pytest.mark.parametrize(("cases", "score"), [([[], []], 100), ([[fault("missing")]] * 2, 60)])
def test_a_bonus_adds_to_the_score_and_is_no_loss(cases, score):
    result = one(played(find=cases), settings=BONUS)
    assert (result.score, result.max_score, result.flags) == (score, 60, ())
    assert not any(check.lost for check in result.checks)
    lines = score_lines(result)
    assert (sum(it.points for it in lines), sum(it.out_of or 0 for it in lines)) == (score, 60)


def test_a_bonus_does_not_excuse_an_override_above_full_marks():
    assert flag_ids(one(played(), "ada,extra,+1,r", settings=BONUS)) == ["over-full-marks"]
