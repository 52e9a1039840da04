"""Starting an assignment whose main is the instructor's."""

import shutil
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "playlist" / "assignment"


@pytest.fixture
def model(cli):
    for folder in ("reference", "drivers"):
        shutil.copytree(EXAMPLE / folder, "model", dirs_exist_ok=True)
    shutil.move("model/test_reverse.cpp", ".")
    shutil.make_archive("model", "zip", "model")


@pytest.mark.parametrize("reference", ["model/playlist.h", "model.zip"])
def test_the_whole_model_is_found(cli, model, reference):
    cli(f"init hw --reference {reference} --driver model/main.cpp")
    assert "Total length: 5 s" in cli("record hw one", "add Dawn 5\nshow\n")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "add it with --driver"),
        ("--driver model/main.cpp --driver test_reverse.cpp", "More than one driver has a main"),
        ("--driver model.zip", "is no source file"),
        ("--driver model/main.cpp --leaks nan", "expected a number"),
    ],
)
def test_a_wrong_call_is_named_and_leaves_nothing(cli, model, options, message):
    assert message in cli(f"init hw --reference model/playlist.cpp {options}", code=2)
    assert not Path("hw").exists()
