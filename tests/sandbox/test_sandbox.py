import functools
import json
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click
import pytest

from grader.errors import InputError, MissingToolError
from grader.sandbox.confinement import find_sandbox
from grader.sandbox.mounts import Mounts
from tests.languages.building import SANDBOXES, built, play, sandbox

ROOT = Path(__file__).parents[2]
NOBODY = 65534
USERS = [0, NOBODY] if os.geteuid() == 0 else [os.geteuid()]
ALLOWED = {
    "write in scratch",
    "allocate a little",
    "write a little",
    "start a few threads",
    "make a closed folder",
}
STOPPED_EVEN_WITHOUT = {
    "find an earlier file",
    "find an earlier folder",
    "read the environment",
    "allocate much",
    "write a large file",
    "write many files",
    "start many threads",
}


@pytest.fixture(scope="module")
def home_of():
    """A folder that only its user can enter, which holds the grader and its cache."""
    with tempfile.TemporaryDirectory() as parent:
        Path(parent).chmod(0o755)

        @functools.cache
        def make(user):
            home = Path(parent, str(user))
            for folder in ("grader", "testcases", "tests/languages", "tests/sandbox"):
                shutil.copytree(ROOT / folder, home / folder)
            (home / "tmp").mkdir()
            home.chmod(0o700)
            for path in (home, *home.rglob("*")):
                os.chown(path, user, -1)
            return home

        yield make


def attempts(name, user, home):
    environment = {"PATH": os.defpath, "HOME": home, "TMPDIR": home / "tmp", "PYTHONPATH": home}
    become = [] if user == os.geteuid() else [str(user)]
    command = [sys.executable, "-B", home / "tests/sandbox/attempts.py", name, home, *become]
    done = subprocess.run(command, env=environment, cwd=home, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


@pytest.mark.parametrize("user", USERS)
@pytest.mark.parametrize("name", SANDBOXES)
def test_every_guard_holds(name, user, home_of):
    home = home_of(user)
    assert {attempt for attempt, worked in attempts(name, user, home).items() if worked} == ALLOWED
    assert [path.read_text() for path in (home / "private").iterdir()] == ["// private\n"] * 3
    assert (home / ".cache").is_dir()
    assert not list((home / "tmp").iterdir())


def test_without_a_sandbox_the_same_attempts_work(home_of):
    home = home_of(USERS[-1])
    worked = attempts("none", USERS[-1], home)
    shutil.rmtree(home / "private")
    assert {attempt for attempt in worked if not worked[attempt]} == STOPPED_EVEN_WITHOUT


@pytest.mark.parametrize("name", SANDBOXES)
def test_python_cannot_reach_installed_packages(name):
    source = f"""
import importlib.util, sysconfig, glob
print([bool(importlib.util.find_spec(name)) for name in ("click", "grader", "reference", "pytest")])
installed = glob.glob(sysconfig.get_path("purelib") + "/*/__init__.py")[:3]
for path in [{click.__file__!r}, {str(ROOT / "reference" / "__init__.py")!r}, *installed]:
    try:
        print("read", open(path).name)
    except OSError:
        pass
"""
    with built({"main.py": source}, inside=sandbox(name)) as program:
        assert play(program).output == b"[True, False, False, False]\n"


def test_only_hidden_folders_that_would_show_are_covered(tmp_path):
    for folder in ("lib/packages/grader", "home"):
        (tmp_path / folder).mkdir(parents=True)
    hidden = ("lib/packages", "lib/packages/grader", "lib/missing", "home")
    mounts = Mounts((tmp_path / "lib",), tuple(tmp_path / folder for folder in hidden))
    assert mounts.covered == [tmp_path / "lib/packages"]


def test_bubblewrap_is_preferred_and_landlock_needs_no_install(monkeypatch, tmp_path):
    monkeypatch.delenv("GRADER_SANDBOX", raising=False)
    assert pickle.loads(pickle.dumps(find_sandbox())).name == "bubblewrap"
    monkeypatch.setenv("PATH", str(tmp_path))
    assert find_sandbox().name == "landlock"


def test_a_bubblewrap_that_does_not_work_is_not_used(monkeypatch, tmp_path):
    (tmp_path / "bwrap").symlink_to(shutil.which("false"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("GRADER_SANDBOX", raising=False)
    assert find_sandbox().name == "landlock"
    monkeypatch.setenv("GRADER_SANDBOX", "bubblewrap")
    with pytest.raises(MissingToolError, match="does not work here"):
        find_sandbox()


def test_the_choice_of_sandbox_is_checked(monkeypatch):
    monkeypatch.setenv("GRADER_SANDBOX", "none")
    assert find_sandbox() is None
    monkeypatch.setenv("GRADER_SANDBOX", "docker")
    with pytest.raises(InputError, match="expected bubblewrap, landlock or none"):
        find_sandbox()
