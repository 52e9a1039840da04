"""What `verify` says about an assignment that is sound, but may not be what was meant."""

import pytest


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ('mode = "answers"', "", 'add mode = "answers"'),
        ('mode = "answers"', 'mode = "exact"', None),
        ("tolerance = 0", "tolerance = 1", "forgives a wrong whole number, as in 'Sum: 3'"),
        ("tolerance = 0", "tolerance = 0.5", None),
        ("[policy]", '[[source_rules]]\nforbid = "while"\n[policy]', "breaks a source rule"),
        ("drivers = []", "leak_points = 5", "no case runs to the program's end"),
        ("drivers = []", "leak_points = 5", "programs may be in Python"),
    ],
)
def test_advice_leaves_an_assignment_sound(cli, start, old, new, advice):
    settings = start() / "assignment.toml"
    cli("record hw one", "1 2\n")
    settings.write_text(settings.read_text().replace(old, new))
    *said, verdict = cli("verify hw").splitlines()
    assert "is sound" in verdict
    assert advice in "\n".join(said) if advice else not said
