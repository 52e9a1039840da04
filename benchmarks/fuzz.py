"""Feeds damaged inputs to all that the grader parses, and lists each traceback and hang.

Run it from the top of the checkout: python -m benchmarks.fuzz --help
"""

import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

import click

from tests.fuzz.targets import TARGETS
from tests.fuzz.trial import HangError, try_input


@click.command()
@click.argument("targets", nargs=-1, type=click.Choice(list(TARGETS)))
@click.option("--times", default=100, show_default=True, help="Times the test suite's inputs.")
@click.option("--seed", type=int, help="Try this input alone, keep its files and show the error.")
def main(targets: tuple[str, ...], times: int, seed: int | None) -> None:
    """Fuzz TARGETS, or all of them. The exit code is 1 if anything was found."""
    found = 0
    for target in targets or TARGETS:
        if seed is None:
            found += _fuzz(target, TARGETS[target][1] * times)
        else:
            folder = Path(tempfile.mkdtemp(prefix="fuzz-"))
            click.echo(f"The files of {target} are in {folder}.")
            try_input(target, seed, folder)
    sys.exit(1 if found else 0)


def _fuzz(target: str, inputs: int) -> int:
    """Show the first seed of each distinct finding, and return how many inputs gave one."""
    outcomes: Counter[str] = Counter()
    places: set[str] = set()
    slowest = (0.0, 0)
    for seed in range(inputs):
        started = time.process_time()
        try:
            with tempfile.TemporaryDirectory() as folder:
                outcomes["results" if try_input(target, seed, Path(folder)) else "errors"] += 1
        except (Exception, HangError) as error:
            outcomes["findings"] += 1
            if (place := _place(error)) not in places:
                places.add(place)
                click.echo(f"  {target} --seed {seed}: {place}: {str(error)[:120]!r}")
        slowest = max(slowest, (time.process_time() - started, seed))
    click.echo(
        f"{target}: {outcomes['results']} results, {outcomes['errors']} clear errors, "
        f"{outcomes['findings']} findings; the slowest, seed {slowest[1]}, took {slowest[0]:.1f} s"
    )
    return outcomes["findings"]


def _place(error: BaseException) -> str:
    """The kind of error, and the last line of the grader's that it passed."""
    frames = traceback.extract_tb(error.__traceback__)
    last = ([frame for frame in frames if "/grader/" in frame.filename] or frames)[-1]
    return f"{type(error).__name__} at {last.filename.rpartition('/grader/')[2]}:{last.lineno}"


if __name__ == "__main__":
    main()
