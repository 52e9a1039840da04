import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from grader.judging.evidence import mark_words, plain_line
from grader.model.results import Match, Region, StyleNote
from grader.model.submission import SourceFile, Sources
from grader.model.verdict import Accommodation, Crash, Evidence, Failure, Flag, Turn
from grader.reports.listing import Listing
from grader.reports.pages import class_page, pair_page, pair_path, source_page, student_page
from tests.reports.samples import CODE, check, deniz, grid, hostile, pair, results, sources, student


def words(page):
    body = page.decode().partition("<main>")[2]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", body)).split())


def report(result, code=None):
    return student_page(result, code or sources(), "Homework 1")


@pytest.mark.parametrize(
    "fact",
    [
        "65.5 / 100",
        "Packaging penalty Misnamed zip. -5",
        "Set by the TA: Was ill.",
        "Set by the TA: Agreed at the objection hour.",
        "style No functions. -2.5",
        "Rule of counts.",
        "Count each neighbour once.",
        "grader replay hw.zip counts",
        "an index out of range, in main.cpp at line 9",
        "Opening always crashes.",
        "dense (waived)",
        "1 hidden case failed: private-1.",
        "void main was accepted.",
        "main.cpp was graded.",
        "One-letter names. main.cpp, line 8",
    ],
)
def test_the_report_says_all_that_went_into_the_grade(fact):
    assert fact in words(report(deniz()))


def test_only_the_ta_sees_hidden_failures_and_other_flags():
    assert b"SECRET" not in report(deniz())
    for secret in ("summary", "hint", "got", "flag"):
        assert f"SECRET {secret}" in words(source_page(deniz(), sources()))


@pytest.mark.parametrize("status", ["no-build", "rejected"])
def test_a_student_is_told_why_nothing_ran(status):
    page = student_page(student(status=status, problem="a.cpp:3: <why>"), None, "")
    assert "a.cpp:3: <why>" in words(page)
    assert "Score0 / 100" in words(page)


def test_a_grader_error_shows_neither_a_score_nor_the_tas_paths():
    page = report(student(status="grader-error", score=None, problem="OSError: /home/ta/x"))
    assert "Not graded" in words(page)
    assert b"/home/ta" not in page


@pytest.mark.parametrize("crash", [Crash("a trap", "main.cpp", 999), Crash("a trap", "x.h", 1)])
def test_a_crash_outside_the_source_is_told_without_code(crash):
    page = report(student("a", check("win", 0, 100, Failure("Crashed.", crash=crash))))
    assert "a trap" in words(page)
    assert b'class="code"' not in page


def flood(noise):
    """Fifteen checks of many failures, each with one wrong word deep in a long reply."""
    filler = [plain_line(f"{i}{noise * 700}") for i in range(60)]
    due, got = (f"{noise * 900} {word} {noise * 900}" for word in ("right", "NEEDLE"))
    board = grid([[noise * 20] * 32] * 32)
    evidence = Evidence(
        "g",
        (Turn(noise * 500, "", f"{noise * 100}\n" * 8),) * 200,
        (*filler, board, mark_words(due, got), *filler),
        (*filler, board, mark_words(got, due), *filler),
    )
    text = noise * 5000
    failure = Failure(text, text, evidence, Crash(text, "main.cpp", 20), replay=text)
    return student(
        "flood",
        *(check(f"c{i}", 0, 1, *[failure, replace(failure, hidden=True)] * 50) for i in range(15)),
        name=text,
        flags=(Flag("two-uploads", text),) * 200,
        accommodations=(Accommodation("include_case", text),) * 200,
        style=(StyleNote("names", False, text, text, tuple(range(1, 5000))),) * 200,
    )


@pytest.mark.parametrize("noise", ['"', "\U000e0001"], ids=["entities", "invisible"])
def test_a_flood_fits_in_500_kb_with_the_word_that_differs(noise):
    page = report(flood(noise), sources(f"{noise * 5000}\n" * 40))
    assert len(page) < 500_000
    assert b"<mark>NEEDLE</mark>" in page
    assert "did not fit on this page" in words(page)


@pytest.mark.parametrize(
    "code",
    [
        sources("int a = 1; // <<<<\n" * 20_000),
        sources("&" * 1_000_000),
        Sources("cpp", "0.h", tuple(SourceFile(f"{'&' * 200}{i}.h", b"") for i in range(2000))),
    ],
    ids=["many lines", "one line", "many files"],
)
def test_any_source_fits_in_500_kb(code):
    region = Region(code.files[0].path, 1, 20_000)
    alike = pair(matches=(Match(region, region),) * 500)
    for page in (source_page(hostile("&" * 9000), code), pair_page(alike, "A", code, "B", code)):
        assert len(page) < 500_000
        assert re.search("left out|did not fit|…", words(page))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1254"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_source_reads_the_same_however_it_was_saved(encoding, line_end):
    saved = sources(CODE.replace("\n", line_end).encode(encoding))
    assert source_page(deniz(), saved) == source_page(deniz(), sources())


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([*"\"'\\\n<&#1 ", "/*", "*/", "//", "if", 'R"(', ')"', "'''"])),
    st.sampled_from(["cpp", "python"]),
)
def test_highlighting_changes_no_text_and_closes_its_tags_on_each_line(pieces, language):
    code = "".join(pieces) + "x"
    lines = Listing(SourceFile("a", code.encode()), language).snippet(1, 1000, 10**6).lines
    bare = [re.sub(r'<i class="\w">([^<]*)</i>', r"\1", line) for line in lines]
    assert "<" not in "".join(bare)
    assert list(map(html.unescape, bare)) == code.split("\n")


def test_highlighting_tells_comments_from_strings():
    lines = Listing(SourceFile("a", CODE.encode()), "cpp").snippet(1, 10, 10**6).lines
    assert lines[4] == '<i class="c">   row by row. */</i>'
    assert lines[8].endswith('<i class="s">"a // b"</i>;')


@pytest.mark.parametrize("line", ["int f() int g()", "int a = 1; // " + "long " * 20])
def test_a_huge_file_is_highlighted_at_first_and_then_plain(line):
    listing = Listing(SourceFile("a", f"{line}\n".encode() * 2500), "cpp")
    lines = listing.snippet(1, 2500, 10**7).lines
    assert lines[0].startswith('<i class="k">int</i>')
    assert lines[-1] == line
    assert [re.sub("<.*?>", "", shown) for shown in lines] == [line] * 2500


def test_each_pair_has_a_safe_path_of_its_own():
    pairs = [pair("a-b", "c"), pair("a", "b-c"), pair("a", "b-c", earlier=True), pair("a", "../b")]
    paths = set(map(pair_path, pairs))
    assert len(paths) == len(pairs)
    assert all(re.fullmatch(r"similar/[\w-]+\.html", path) for path in paths)


def test_an_empty_class_has_a_page():
    assert "0 submissions" in words(class_page(results()))
