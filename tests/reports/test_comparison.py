import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.judging.evidence import mark_words, plain_line
from grader.reports.comparison import (
    ComparedRow,
    Gap,
    ReplyLimits,
    ShownGrid,
    excerpt,
    shorten,
    side_by_side,
    text_of,
)
from grader.reports.text import number, visible
from tests.reports.samples import boards, grid

SMALL = ReplyLimits(rows=5, characters=80, cells=5)
quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def tables(due, got):
    evidence = boards(due, got)
    return side_by_side(evidence.expected, evidence.actual, SMALL)[1]


@quick
@given(st.lists(st.booleans(), max_size=40), st.integers(3, 12))
def test_an_excerpt_accounts_for_every_item_and_keeps_the_marks_that_fit(marked, limit):
    chosen = excerpt(marked, limit)
    kept = [at for at in chosen if not isinstance(at, Gap)]
    gaps = [at for at in chosen if isinstance(at, Gap)]
    assert kept == sorted(set(kept))
    assert len(kept) <= limit
    assert len(kept) + sum(gap.length for gap in gaps) == len(marked)
    assert sum(marked[at] for at in kept) + sum(gap.differing for gap in gaps) == sum(marked)
    if sum(marked) <= limit:
        assert not any(gap.differing for gap in gaps)
    elif marked:
        assert marked.index(True) in kept


@pytest.mark.parametrize("gap", [" ", ""], ids=["among words", "inside one word"])
@pytest.mark.parametrize("place", [0, 150, 300])
def test_a_long_line_is_cut_around_what_differs(gap, place):
    words = [f"w{i}" for i in range(300)]
    due, got = (gap.join([*words[:place], odd, *words[place:]]) for odd in ("right", "WRONG"))
    line = shorten(mark_words(got, due), mark_words(due, got), 80)
    assert len(text_of(line)) < 120
    assert any("WRONG" in span.text and span.differs for span in line.spans)


def test_a_long_line_shows_the_place_where_a_word_is_missing():
    got = "a " * 200 + "before after " + "z " * 200
    due = got.replace("before", "before this")
    assert "before after" in text_of(shorten(mark_words(got, due), mark_words(due, got), 80))


def test_neighbouring_words_share_one_mark():
    line = shorten(mark_words("You have lost it", "You won it"), None, 80)
    assert [span.text for span in line.spans if span.differs] == ["have lost"]


def test_boards_stay_side_by_side_after_an_extra_line():
    actual = (plain_line("Debug", differs=True), grid(["X"]), plain_line("MENU:"))
    rows = side_by_side((grid(["X"]), plain_line("Menu")), actual, SMALL)
    assert rows[0] == ComparedRow(None, actual[0], differs=True)
    assert isinstance(rows[1].expected, ShownGrid)
    assert isinstance(rows[1].actual, ShownGrid)
    assert rows[2] == ComparedRow(plain_line("Menu"), plain_line("MENU:"), differs=False)


def test_endless_printing_is_shown_twice_and_what_follows_it_is_kept():
    loop = (plain_line("Wrong.", differs=True), plain_line("Again:", differs=True))
    end = plain_line("The end", differs=True)
    rows = side_by_side((), (*loop * 50, end), SMALL._replace(rows=40))
    shown = [row if isinstance(row, Gap) else row.actual for row in rows]
    assert shown == [*loop, *loop, Gap(96, 96), end]


def test_large_boards_are_both_cut_around_the_cell_that_differs():
    due = ["X" * 60] * 50
    got = [*due[:31], "X" * 47 + "7" + "X" * 12, *due[32:]]
    expected, actual, _ = tables(due, got)
    assert expected.columns == actual.columns == ("…", "45", "46", "47", "48", "49", "…")
    assert [label for label, _ in actual.rows] == ["…", "29", "30", "31", "32", "33", "…"]
    assert dict(actual.rows)["31"][3].text == "7"


def test_a_ragged_board_keeps_its_own_shape():
    expected, actual, _ = tables(["XX", "XX", "XX"], ["XXX", "X"])
    assert [[cell.text for cell in cells] for _, cells in expected.rows] == [["X", "X"]] * 3
    assert [[cell.text for cell in cells] for _, cells in actual.rows] == [
        ["X", "X", "X"],
        ["X", "", ""],
    ]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Işıl\tÇelik\n漢\u00a0", "Işıl\tÇelik\n漢\u00a0"),
        ("\x00\r\x1b\x7f\x9b", r"\x00\r\x1b\x7f\x9b"),
        ("\u202e\u2066\u200b\u2028\udcfd", r"\u202e\u2066\u200b\u2028\udcfd"),
    ],
    ids=["letters", "controls", "invisible"],
)
def test_only_what_a_screen_would_obey_or_hide_is_spelt_out(text, shown):
    assert visible(text) == shown


def test_points_are_written_without_noise():
    assert [number(n) for n in (100, 0, -0.0, 0.1 + 0.2, 6.25)] == ["100", "0", "0", "0.3", "6.25"]
