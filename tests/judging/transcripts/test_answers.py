"""Single rulings of the comparison by answers."""

import pytest

from tests.judging.transcripts.scripted import CrashError, Homework, failed
from tests.judging.transcripts.test_invariants import HOMEWORK, MESSAGES, stockroom


def answering(*replies):
    """A program that gives the Nth reply to the input N, and then ends."""

    def program():
        number = int((yield "Enter a number: ")[0])
        return replies[number - 1]

    return program


def verdict(model, student, other="Nothing to see.", data="ada bob cem"):
    """What is charged for printing `student` where the model prints `model`."""
    homework = Homework(answering(model, other), {"one": "1 listen", "two": "2 silent"}, data)
    findings = homework.findings(answering(student, other))
    return "fault" if failed(findings) else "slip" if findings.slips else "free"


@pytest.mark.parametrize(
    ("model", "student", "charge"),
    [
        ("Total: 5 TL", "Total:5\nTL", "free"),
        ("Change: 0.00", "Change: -0.00", "free"),
        ("Total: 5", "Total: 5, \b\b ", "free"),
        ("Total: 5", "Loading\rTotal: 5\nPress any key", "free"),
        ("Ayşe: 5", "Ays\u0327e: 5", "free"),
        ("Total: 2.50", "Total: 2.5", "slip"),
        ("Mean: 3.14", "Mean: 3.14159", "slip"),
        ("Time: 09:05", "Time: 9:5", "slip"),
        ("Total: $5", "The sum is 5 dollars", "slip"),
        ("Row 3, column 4", "Column 4, row 3", "slip"),
        ("Calling ada from bob", "bob is calling ada", "slip"),
        ("ada is added", "adais added", "slip"),
        ("List: 3 -> 5 -> 8", "List:\n3\n5\n8", "slip"),
        ("ada 90\nbob 80", "1. ada 90\n2. bob 80", "slip"),
        ("Cannot open the file", "Failed to open the file", "slip"),
        ("Invalid option", "That option is not valid", "slip"),
        ("Total: 5", "debug: i = 3\nTotal: 5", "slip"),
        ("Scores:\nada 90\nbob 80", "ada 90\nbob 80", "slip"),
        ("Scores:\nada 90\nbob 80", "Scores:", "fault"),
        ("Total: 42", "Total: 42\b ", "fault"),
        ("Total: 5", "Total: -5", "fault"),
        ("Ratio: inf", "Ratio: -inf", "fault"),
        ("Fee: 5.75", "Fee: 5", "fault"),
        ("Mean: 12", "Mean: 12.4", "fault"),
        ("List: 1 23", "List: 12 3", "fault"),
        ("List: 3 5 8", "List: 3 8 5", "fault"),
        ("List: 3 5 8", "List: 3 5 8 1", "fault"),
        ("ada beats bob", "bob beats ada", "fault"),
        ("ada beats bob", "bob defeats ada!", "fault"),
        ("Winner: ada", "Winner: cem", "fault"),
        ("Winner: ada", "Winner:", "fault"),
        ("ada is found", "ada isn't found", "fault"),
        ("Valid date", "Invalid date", "fault"),
        ("Total: 5", "Total: 5\nTotal: 5", "fault"),
        ("Total: 5", "Total: 5\nNothing to see.", "fault"),
        ("Total: 5\nMean: 2", "Mean: 2\nTotal: 5", "fault"),
        ("X . .\n. O .", "X - -\n- O -", "slip"),
        ("X . .\n. O .", ". X .\n. O .", "fault"),
        ("*\n**\n***", "*\n**\n****", "fault"),
    ],
)
def test_what_a_difference_costs(model, student, charge):
    assert verdict(model, student) == charge


def test_a_heading_is_an_answer_where_another_may_stand_above_the_same_lines():
    assert verdict("Passed:\nada 90", "ada 90", other="Failed:\nbob 20") == "fault"


def test_a_heading_above_nothing_is_a_slip():
    assert verdict("Nobody came.", "Scores:\nNobody came.", other="Scores:\nada 90") == "slip"


def test_a_symbol_is_an_answer_where_the_model_has_its_rival():
    assert verdict("3 < 5", "3 > 5", other="9 > 7") == "fault"
    assert verdict("Pair (3, 5)", "Pair <3, 5>", other="Pair (9, 7)") == "slip"


def test_a_word_made_from_the_input_is_a_value():
    assert verdict("Reversed: netsil", "Reversed: netsi", other="Reversed: tnelis") == "fault"
    assert verdict("Reversed: netsil", "Backwards: netsil", other="Reversed: tnelis") == "slip"


def test_a_bare_outcome_is_each_checks_own_although_others_show_it():
    cases = {"a": "1", "b": "2", "c": "3", "d": "4"}
    homework = Homework(answering("prime", "prime", "not prime", "not prime"), cases)
    assert failed(homework.findings(answering(*["prime"] * 4))) == {"c", "d"}
    [slip] = homework.findings(answering("prime", "prime", "composite", "composite")).slips
    assert (slip.expected, slip.actual, slip.may_be_the_answer) == ("not prime", "composite", True)


def test_a_slip_has_one_id_for_all_who_make_it_and_raises_no_doubt():
    typo = MESSAGES | {"menu": MESSAGES["menu"].replace("Find", "Fnid")}
    [alone] = HOMEWORK.findings(stockroom(typo)).slips
    beside = HOMEWORK.findings(stockroom(typo | {"farewell": "Bye"}, wrong={"taken"})).slips
    assert len(beside) == 2
    assert alone.id in [slip.id for slip in beside]
    assert not any(slip.may_be_the_answer for slip in beside)
    assert HOMEWORK.score(stockroom(typo)) == 99


@pytest.mark.parametrize("fault", [{"crash": True}, {"left_out": {"farewell"}}])
def test_a_fault_that_every_case_meets_is_paid_for_once(fault):
    assert HOMEWORK.score(stockroom(**fault)) == 95
    assert failed(HOMEWORK.findings(stockroom(wrong={"short"}, **fault))) == {"short"}


def test_a_crash_at_the_end_of_a_single_check_is_paid_for_once_too():
    def crashing():
        raise CrashError((yield from answering("Total: 5", "Total: 7")()))

    homework = Homework(answering("Total: 5", "Total: 7"), {"all_1": "1", "all_2": "2"})
    assert homework.score(crashing) == 95


def test_a_program_that_asks_for_more_loses_step_there():
    def asks_for_a_file():
        yield "Enter the name of the stock file: "
        return (yield from stockroom()())

    findings = HOMEWORK.findings(asks_for_a_file)
    [failure] = next(check for check in findings.checks if check.check == "find").failures[:1]
    assert failure.kind == "lost-step"
    assert failure.summary.startswith("Before any input")
    assert "Enter the name of the stock file:" in failure.summary


def test_a_pause_in_mid_run_is_a_slip():
    def pausing():
        yield "Press any key to continue . . ."
        return (yield from stockroom()())

    assert HOMEWORK.score(pausing) == 99
