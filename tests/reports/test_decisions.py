"""What the pages, the terminal and grades.csv say of slips, faults and the TA's decisions."""

import csv
import re

from msgspec.structs import replace

from grader.reports.grades import grades_csv
from grader.reports.pages import class_page, source_page, student_page
from grader.reports.terminal import print_check, print_replay, print_summary
from tests.reports.samples import sources, submission
from tests.reports.test_pages import words
from tests.scoring.homework import SETTINGS, fault, one, played, scored, slips
from tests.scoring.test_term import BY_HAND, LEAKS, RULES, VECTOR

WRONG, CRASH = fault("wrong-value"), fault("crash")


def report(result):
    return words(student_page(result, sources(), ""))


def terminal(result, capsys):
    print_check(result, submission())
    return " ".join(capsys.readouterr().out.split())


def test_each_slip_is_told_once_after_what_costs_more(capsys):
    result = one(played(find=[[WRONG], []], slips=slips(2), shared_faults=(CRASH,)))
    for text in (report(result).partition("What to fix")[2], terminal(result, capsys)):
        told = re.findall(r"It has ([\w-]+ \d)", text)
        assert told == ["wrong-value 1", "crash 1", "slip 1", "slip 2"]


def test_the_summary_and_the_class_page_doubt_the_model_first(capsys, tmp_path):
    run = scored(**dict.fromkeys(("ada", "can", "ece"), played(slips=slips(1))))
    print_summary(run, [], tmp_path)
    summary, page = " ".join(capsys.readouterr().out.split()), words(class_page(run))
    assert summary.startswith("The model solution may be wrong")
    assert page.index("may be wrong") < page.index("Needs a human")
    for text in (summary, page):
        assert text.count("may be wrong") == 1
        assert '"due 1", they print "printed 1"' in text
        assert "*,slip-0000001a,0,Accepted" in text
        assert "nobody" not in text.lower()


def test_every_page_follows_an_override():
    rows = "ada,add,0,Copied it\nada,find,40,Agreed at the desk\n*,crash-0000001a,0,Our mistake"
    run = scored(rows, ada=played(find=[[WRONG], []], shared_faults=(CRASH,)))
    [ada] = run.students
    overview = words(class_page(run))
    for page in (overview, report(ada), words(source_page(ada, sources()))):
        assert all(reason in page for reason in ("Copied it", "Agreed at the desk", "Our mistake"))
    assert "40 graded overridden Adding Source" in overview
    assert "Adding 60 points lost" in report(ada)
    assert "passed" not in report(ada).partition("Full points")[2].partition("Finding")[0]
    assert "It has wrong-value" not in report(ada).partition("Full points")[0]


def test_leaks_and_broken_rules_are_told_with_their_lines(capsys):
    settings = replace(RULES, leak_points=5)
    result = one(played(leaks=LEAKS), settings=settings, breaches=(VECTOR,))
    for text in (report(result), terminal(result, capsys)):
        assert VECTOR.summary in text
        assert "Leaked." in text and "crash" not in text
    assert "Allocated in list.cpp at line 20" in report(result)


def test_a_visible_case_shows_its_arguments_and_data_files(capsys):
    given = replace(WRONG.evidence, files=(("books.txt", "Dune 3\n"),), arguments=("-n", "a b"))
    failure = replace(WRONG, evidence=given)
    print_replay(given)
    replayed = capsys.readouterr().out
    shown, hidden = (one(played(add=[[f]])) for f in (failure, replace(failure, hidden=True)))
    for fact in ("books.txt", "Dune 3", "-n 'a b'"):
        assert all(fact in text for text in (replayed, report(shown), terminal(shown, capsys)))
        assert fact not in report(hidden) + terminal(hidden, capsys)


def test_a_student_is_told_what_is_still_to_be_marked(capsys):
    result = one(played(), settings=BY_HAND)
    for text in (report(result), terminal(result, capsys)):
        assert "design: still to be marked by hand" in text
        assert "so far" in text and "lost" not in text


def test_grades_csv_has_a_column_only_for_a_penalty_that_someone_has():
    def table(**verdicts):
        text = grades_csv(scored(settings=replace(SETTINGS, leak_points=2), **verdicts))
        return [row[7:-3] for row in csv.reader(text.decode().splitlines())]

    assert table(ada=played()) == [["packaging", "late"], ["0", "0"]]
    assert table(ada=played(slips=slips(3), shared_faults=(CRASH, WRONG)), can=played()) == [
        ["packaging", "late", "wording", "fault penalties"],
        ["0", "0", "3", "10"],
        ["0", "0", "0", "0"],
    ]
