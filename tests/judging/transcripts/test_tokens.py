import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.judging.transcripts.tokens import first_difference
from grader.model.settings import ComparisonRules

EXACT = ComparisonRules()
NO_CASE = ComparisonRules(ignore_case=True)
NO_PUNCTUATION = ComparisonRules(ignore_punctuation=True)
ROUGH = ComparisonRules(tolerance=0.01)
LENIENT = ComparisonRules(ignore_case=True, ignore_punctuation=True, tolerance=0.01)


@pytest.mark.parametrize(
    ("a", "b", "rules"),
    [
        ("Total: 5", "Total:5", EXACT),
        ("Total: 5 TL", "\n\tTotal :\n5TL  \n", EXACT),
        ("Tea - 5", "Tea -5", EXACT),
        ("3 - 5 = -2", "3-5=-2", EXACT),
        ("Done. 5 left", "Done.5 left", EXACT),
        ("name", "name\0\0", EXACT),
        ("Işık İzmir", "IŞIK izmir", NO_CASE),
        ("Hello, world!", ">> Hello world <<", NO_PUNCTUATION),
        ("a,b", "a b", NO_PUNCTUATION),
        ("Don't e-mail 2 item(s)", "Dont email 2 items.", NO_PUNCTUATION),
        ("2024-01-05", "2024/01/05", NO_PUNCTUATION),
        ("Tea - 5", "Tea: 5", NO_PUNCTUATION),
        ("Tea -----5", "Tea .....5", NO_PUNCTUATION),
        ("-$5", "$-5", NO_PUNCTUATION),
        ("3.14", "3.15", ROUGH),
        ("5", "5.00", ROUGH),
        ("0.5", ".5", ROUGH),
        ("x = -0.001", "x = 0.001", ROUGH),
        ("1e+06", "1000000", ROUGH),
    ],
)
def test_what_is_forgiven(a, b, rules):
    assert first_difference(a, b, rules) is None
    assert first_difference(b, a, rules) is None


@pytest.mark.parametrize(
    ("a", "b", "rules"),
    [
        ("1 23", "12 3", LENIENT),
        ("1 23", "123", LENIENT),
        ("now here", "nowhere", LENIENT),
        ("Total", "total", NO_PUNCTUATION),
        ("Total:", "Total", NO_CASE),
        ("2.50", "2.5", EXACT),
        ("3.14", "3.151", ROUGH),
        ("09:05", "9:5", ROUGH),
        ("01.02.2024", "01.03.2024", ROUGH),
        ("x = -5", "x = 5", LENIENT),
        ("x-5", "x5", LENIENT),
        ("-$5", "$5", LENIENT),
        ("Result - -5", "Result - 5", LENIENT),
        ("-----\n-5", "-----\n5", LENIENT),
        ("1.5", "1 5", LENIENT),
        ("1.5", "15", LENIENT),
        ("is .5", "is 5", LENIENT),
        ("You won", "You won You lost", LENIENT),
        ("5", "", LENIENT),
        ("5", "nan", LENIENT),
        ("9007199254740993", "9007199254740992", ROUGH),
        pytest.param("5", "9" * 1_100_000, ROUGH, id="huge"),
        ("3 item(s)", "3 items", EXACT),
    ],
)
def test_what_is_not_forgiven(a, b, rules):
    assert first_difference(a, b, rules) is not None
    assert first_difference(b, a, rules) is not None


WORDS = st.lists(
    st.sampled_from(["Total", "x", "12", "3", "-4", "2.50", ":", "(", "!"]), min_size=1
)
SPACE = st.text(" \t\n", min_size=1, max_size=3)
RULES = st.sampled_from([EXACT, NO_CASE, NO_PUNCTUATION, ROUGH, LENIENT])
seeded = settings(derandomize=True, max_examples=60, deadline=None)


@seeded
@given(WORDS, SPACE, RULES)
def test_spacing_around_punctuation_is_free(words, space, rules):
    tight = "".join(word if word in ":(!" else f"{space}{word}" for word in words)
    assert first_difference(" ".join(words), tight, rules) is None


@seeded
@given(WORDS, WORDS, st.integers(-99, 99), st.integers(1, 99), RULES)
def test_a_changed_number_is_always_found(before, after, number, change, rules):
    a, b = (" ".join([*before, str(n), *after]) for n in (number, number + change))
    assert first_difference(a, b, rules).actual.text == str(abs(number + change))
