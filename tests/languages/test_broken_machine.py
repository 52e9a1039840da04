"""Whatever happens to the cache or the tools, a correct program is never a no-build."""

import dataclasses
import os
import shutil

import filelock
import pytest

from grader.build import cache, toolchain
from grader.build.errors import BuildError
from grader.build.tools import Tools
from grader.errors import GraderError
from tests.languages import building
from tests.languages.building import built, play

CORRECT = """#include <stdio.h>
#include "randgen.h"
#include <conio.h>
int main() { printf("%d", RandGen().RandInt(5, 5)); }"""


@pytest.fixture(scope="module")
def filled_cache(tmp_path_factory):
    """A cache that has seen a build and a no-build."""
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder))
        with built(CORRECT), pytest.raises(BuildError), built("int main() { oops }"):
            pass
    return folder


@pytest.fixture
def own_cache(filled_cache, tmp_path, monkeypatch):
    folder = shutil.copytree(filled_cache, tmp_path / "cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
    return folder


DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "truncated": lambda path: os.truncate(path, 2),
    "zeroed": lambda path: path.write_bytes(bytes(path.stat().st_size)),
    "deleted": lambda path: path.unlink(),
    "not executable": lambda path: path.chmod(0o600),
    "without its list": lambda path: next(path.parent.glob(".manifest*")).write_text("[1"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_entry_is_made_again(tmp_path, damage):
    def make(folder):
        (folder / "program").write_bytes(b"whole")
        (folder / "program").chmod(0o700)

    program = cache.fill(tmp_path / "entry", make) / "program"
    DAMAGE[damage](program)
    assert not cache.is_whole(program.parent)
    cache.fill(tmp_path / "entry", make)
    assert program.read_bytes() == b"whole" and os.access(program, os.X_OK)


def test_a_cache_with_every_file_emptied_is_rebuilt(own_cache):
    for path in own_cache.rglob("[!.]*"):
        if path.is_file():
            path.write_bytes(b"")
    with built(CORRECT) as program:
        assert play(program).output == b"5"


def test_a_cache_that_is_deleted_during_a_build_is_rebuilt(own_cache, monkeypatch):
    run = Tools.run

    def delete_then_run(*arguments):
        monkeypatch.setattr(Tools, "run", run)
        shutil.rmtree(own_cache)
        return run(*arguments)

    monkeypatch.setattr(Tools, "run", delete_then_run)
    with built(CORRECT) as program:
        assert play(program).output == b"5"


def test_a_file_that_changes_after_its_entry_was_checked_is_not_used(tmp_path):
    entry = cache.fill(tmp_path / "entry", lambda folder: (folder / "a.o").write_text("whole"))
    (entry / "a.o").write_text("")
    with pytest.raises(GraderError, match="changed during a build"):
        cache.copy_out(entry / "a.o", tmp_path / "copy.o")


BROKEN_TOOLS = {
    "compiler names an error": ("-c", "echo 'main.cpp:1:1: error: nonsense'; exit 1"),
    "compiler crashes": ("-c", "kill -SEGV $$"),
    "assembler makes nothing": ("-c", "exit 0"),
    "linker fails in silence": ("-no-pie", "exit 1"),
    "linker misses its library": ("-no-pie", "echo \"undefined reference to 'printf'\"; exit 1"),
}


@pytest.mark.parametrize("name", BROKEN_TOOLS)
def test_a_tool_that_breaks_after_the_cache_is_full_is_a_grader_error(own_cache, name, monkeypatch):
    option, failure = BROKEN_TOOLS[name]
    run = Tools.run

    def run_broken(tools, command, folder):
        return run(tools, ["/bin/sh", "-c", failure] if option in command else command, folder)

    monkeypatch.setattr(Tools, "run", run_broken)
    with pytest.raises(GraderError), built("int main() {}"):
        pass


def test_a_compiler_that_never_answers_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(toolchain, "_COMPILE_SECONDS", 0.1)
    sleeping = dataclasses.replace(building.toolchain(), command=("/bin/sleep",))
    with pytest.raises(GraderError, match="did not finish"):
        sleeping.run("60", folder=tmp_path)


def test_a_lock_that_is_never_released_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_LOCK_SECONDS", 0.1)
    with filelock.FileLock(tmp_path / "entry.lock"), pytest.raises(GraderError, match="lock"):
        cache.fill(tmp_path / "entry", print)
