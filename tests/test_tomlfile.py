import pytest

from grader.errors import InputError
from grader.model.settings import Settings
from grader.tomlfile import read_toml

GOOD = """\
format = 1
name = "hw"
title = "Çarşı"
total_points = 5
messages = {hello = "Hi"}

[[checks]]
id = "one"
points = 5
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1254"])
def test_a_file_is_read_as_editors_save_it(tmp_path, encoding):
    (tmp_path / "a.toml").write_text(GOOD, encoding=encoding, newline="\r\n")
    assert read_toml(tmp_path / "a.toml", Settings).title == "Çarşı"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", 'format = "1"', "format: expected 1, got '1'."),
        ("format = 1", "", "expected the key `format`."),
        ('"one"', '"One"', "checks[1].id: expected lower-case letters, digits, - and _, got 'One'"),
        ("\npoints = 5", '\npoints = "5"', "checks[1].points: expected a number, got '5'."),
        ("\npoints = 5", "\npoints = -5", "checks[1].points: expected a number >= 0.0, got -5."),
        ("\npoints", "\npionts", "checks[1]: unknown key `pionts`; expected one of id, points"),
        ('"Çarşı"', "true", "title: expected text in quotes, got True."),
        ('{hello = "Hi"}', "[]", "messages: expected a table, got []."),
        ("[[checks]]", "[checks]", "checks: expected a list in [ ], got {"),
        ("[[checks]]", "limits.memory_mb = 1.5\n[[checks]]", "expected a whole number, got 1.5."),
        ("[[checks]]", "comparison.ignore_case = 1\n[[checks]]", "expected true or false, got 1."),
        pytest.param('"Hi"', "9" * 5000, "a number is too long", id="long number"),
        pytest.param('"Hi"', "[" * 5000, "nested too deep", id="deep lists"),
        ('"Hi"', "3", "messages[...]: expected text in quotes."),
        ("total_points = 5", "total_points = 2,5", "column 17) in `total_points = 2,5`."),
        ('= "hw"', '=\u00a0"hw"', "Retype the no-break space there."),
        ('"hw"', "\u201chw\u201d", "Retype the left double quotation mark there."),
    ],
)
def test_a_mistake_is_named(tmp_path, old, new, message):
    """msgspec's errors are only text. A row here fails if any phrase that we rely on changes."""
    (tmp_path / "a.toml").write_text(GOOD.replace(old, new), encoding="utf-8")
    with pytest.raises(InputError, match=r"a\.toml: ") as raised:
        read_toml(tmp_path / "a.toml", Settings)
    assert message in str(raised.value)
