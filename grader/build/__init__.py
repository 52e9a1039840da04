"""From a student's sources to a program that a judge can play."""

import contextlib
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from grader.assignment import Assignment
from grader.build import cache, headers, kit
from grader.build.containers import compile_containers
from grader.build.cpp import CppBuild
from grader.build.errors import BuildError
from grader.build.libraries import library_object
from grader.build.program import Program
from grader.build.project import is_source
from grader.build.python import PYTHON_FILES, launch_python
from grader.build.source import read_source
from grader.build.toolchain import Toolchain
from grader.build.tools import Setting, open_tools
from grader.build.workspace import sweep, workspace
from grader.run.sandbox import Sandbox
from grader.submission import Sources

__all__ = ["BuildError", "Program", "build", "prepare"]

_KEPT_SECONDS = 60 * 24 * 60 * 60


@contextlib.contextmanager
def build(
    sources: Sources, assignment: Assignment, toolchain: Toolchain, sandbox: Sandbox
) -> Iterator[Program]:
    """The built program, for as long as the context lasts. Raises BuildError for a no-build."""
    python = sources.language == "python"
    setting = Setting(assignment, toolchain, sandbox, PYTHON_FILES if python else ())
    with workspace() as folder, open_tools(setting, folder) as tools:
        launch = (
            launch_python(sources, tools) if python else CppBuild(sources, setting, tools).launch()
        )
        with contextlib.closing(Program(launch, setting, folder / "game")) as program:
            yield program


def prepare(assignment: Assignment, toolchain: Toolchain, sandbox: Sandbox, *, batch: bool) -> None:
    """Fill the cache side by side with what builds would otherwise make one after another."""
    sweep()
    for kind in ("kit", "headers", "libraries", "python"):
        cache.discard_unused(cache.shelf(kind), _KEPT_SECONDS)
    setting = Setting(assignment, toolchain, sandbox)
    provided = {name: read_source(data)[0] for name, data in assignment.provided.items()}
    with ThreadPoolExecutor() as pool:
        jobs: list[Future[object]] = [pool.submit(kit.warden, toolchain)]
        if "cpp" in assignment.settings.languages:
            jobs += [pool.submit(kit.runtime, toolchain), pool.submit(kit.link_options, toolchain)]
            if batch:
                jobs += [
                    pool.submit(library_object, setting, provided, unit)
                    for unit in filter(is_source, provided)
                ]
                jobs += [pool.submit(compile_containers, toolchain)]
                jobs += [
                    pool.submit(headers.precompile_for_class, toolchain, common)
                    for common in headers.COMMON
                ]
    for job in jobs:
        job.result()
