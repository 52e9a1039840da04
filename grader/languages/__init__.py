"""From a student's sources to a program that a judge can play."""

import contextlib
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

from grader.build import cache, support
from grader.build.environment import Environment
from grader.build.program import BuiltProgram
from grader.build.tools import open_tools
from grader.build.workspace import sweep, workspace
from grader.languages.cpp import headers
from grader.languages.cpp.builder import CppBuild
from grader.languages.cpp.containers import compile_containers
from grader.languages.cpp.libraries import library_object
from grader.languages.cpp.project import is_source
from grader.languages.cpp.source import read_source
from grader.languages.python import PYTHON_FILES, launch_python
from grader.model.submission import Sources

LANGUAGES = ("cpp", "python")

_KEPT_SECONDS = 60 * 24 * 60 * 60


@contextlib.contextmanager
def build(sources: Sources, environment: Environment) -> Iterator[BuiltProgram]:
    """The built program, for as long as the context lasts. Raises BuildError for a no-build."""
    python = sources.language == "python"
    environment = replace(environment, interpreter=PYTHON_FILES if python else ())
    with workspace() as folder, open_tools(environment, folder) as tools:
        launch = (
            launch_python(sources, tools)
            if python
            else CppBuild(sources, environment, tools).launch()
        )
        with contextlib.closing(BuiltProgram(launch, environment, folder / "game")) as program:
            yield program


def prepare(environment: Environment, *, batch: bool) -> None:
    """Fill the cache side by side with what builds would otherwise make one after another."""
    sweep()
    for kind in ("support", "headers", "libraries", "python"):
        cache.discard_unused(cache.shelf(kind), _KEPT_SECONDS)
    assignment, toolchain = environment.assignment, environment.toolchain
    provided = {name: read_source(data)[0] for name, data in assignment.provided.items()}
    with ThreadPoolExecutor() as pool:
        jobs: list[Future[object]] = [pool.submit(support.supervisor, toolchain)]
        if "cpp" in assignment.settings.languages:
            jobs += [
                pool.submit(support.runtime, toolchain),
                pool.submit(support.link_options, toolchain),
            ]
            if batch:
                jobs += [
                    pool.submit(library_object, environment, provided, unit)
                    for unit in filter(is_source, provided)
                ]
                jobs += [pool.submit(compile_containers, toolchain)]
                jobs += [
                    pool.submit(headers.precompile_for_class, toolchain, common)
                    for common in headers.COMMON
                ]
    for job in jobs:
        job.result()
