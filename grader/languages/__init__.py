"""The languages that are graded, and the way from sources to a program that a judge can run."""

import contextlib
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from grader.build import cache, support
from grader.build.environment import Environment
from grader.build.program import BuiltProgram
from grader.build.tools import open_tools
from grader.build.workspace import sweep, workspace
from grader.languages.cpp import Cpp
from grader.languages.language import Language
from grader.languages.python import Python
from grader.model.submission import Sources

LANGUAGES: Mapping[str, Language] = {
    "cpp": Cpp(),
    "python": Python(),
}
"""By id, which is also Pygments' name. Intake looks for a program in this order."""

_KEPT_SECONDS = 60 * 24 * 60 * 60


@contextlib.contextmanager
def build(sources: Sources, environment: Environment) -> Iterator[BuiltProgram]:
    """The built program, for as long as the context lasts. Raises BuildError for a no-build."""
    language = LANGUAGES[sources.language]
    environment = replace(environment, interpreter=language.interpreter, hidden=language.hidden)
    with workspace() as folder, open_tools(environment, folder) as tools:
        launch = language.build(sources, environment, tools)
        with contextlib.closing(BuiltProgram(launch, environment, folder / "game")) as program:
            yield program


def prepare(environment: Environment, *, batch: bool) -> None:
    """Fill the cache side by side with what builds would otherwise make one after another."""
    sweep()
    for kind in ("support", "headers", "libraries", *LANGUAGES):
        cache.discard_unused(cache.cache_dir(kind), _KEPT_SECONDS)
    with ThreadPoolExecutor() as pool:
        supervisor = pool.submit(support.supervisor, environment.toolchain)
        jobs = [
            pool.submit(job)
            for name in environment.assignment.settings.languages
            for job in LANGUAGES[name].cache_jobs(environment, batch=batch)
        ]
    supervisor.result()
    for job in jobs:
        job.result()
