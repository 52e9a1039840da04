"""The commands that grade: run, check, replay and doctor."""

import os
import sys
from itertools import pairwise
from pathlib import Path
from typing import Any

import click
import msgspec

from grader.judging import DEFAULT_ASSIGNMENT, DEFAULT_SEED
from grader.service.collector import collect_seldom

_PATH = click.Path(path_type=Path)

_assignment = click.option(
    "--assignment",
    default=DEFAULT_ASSIGNMENT,
    show_default=True,
    metavar="NAME|DIR",
    help="A built-in assignment, or an assignment's folder.",
)
_seed = click.option(
    "--seed",
    default=DEFAULT_SEED,
    show_default=True,
    metavar="N",
    help="Seeds the programs' randomness. The same seed gives the same verdict.",
)
_no_sandbox = click.option(
    "--no-sandbox", is_flag=True, help="Run students' code with your own rights."
)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@click.command()
@click.argument("path", type=_PATH)
@click.option(
    "--out",
    type=_PATH,
    default="reports",
    show_default=True,
    metavar="DIR",
    help="Where the grades and reports go.",
)
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    default=_cores,
    show_default="one for each core",
    metavar="N",
    help="How many students are graded at once.",
)
@_seed
@_assignment
@click.option(
    "--worksheet", type=_PATH, metavar="CSV", help="Moodle's worksheet or Canvas's gradebook."
)
@click.option(
    "--deadline", metavar="ISO", help="For lateness by date, such as 2026-03-05T23:55+03:00."
)
@click.option(
    "--overrides",
    type=_PATH,
    multiple=True,
    metavar="CSV",
    help="Your own points: student,item,points,reason. May be repeated.",
)
@click.option(
    "--earlier",
    type=_PATH,
    multiple=True,
    metavar="PATH",
    help="An earlier term's submissions, for similarity only. May be repeated.",
)
@click.option("--no-cache", is_flag=True, help="Grade everyone again.")
@_no_sandbox
def run(**arguments: Any) -> None:
    """Grade a class.

    PATH is an LMS's download, or a folder with one folder, zip or source file for each student.
    """
    from grader.lms import UPLOAD_FILES
    from grader.reports.terminal import print_summary, progress
    from grader.service.options import RunOptions
    from grader.service.run import grade_class

    options = RunOptions(**arguments)
    summary = grade_class(options, lambda message: click.echo(message, err=True), progress)
    print_summary(summary.results, summary.changes, options.out, UPLOAD_FILES)
    if summary.notes:
        click.echo("\n".join(["", *summary.notes]))
    sys.exit(0 if summary.complete else 1)


class _CheckCommand(click.Command):
    """Gradescope shows only its file, so that must tell of a wrong call too."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Click stops at the first mistake, and empties the list as it goes.
        words = [
            word for arg in args for word in (arg.split("=", 1) if arg.startswith("--") else [arg])
        ]
        named = [Path(name) for option, name in pairwise(words) if option == "--gradescope"]
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            if named and not named[-1].name.startswith("--"):
                from grader.service.single import report_failure

                report_failure(named[-1], error.format_message())
            raise


@click.command(cls=_CheckCommand)
@click.argument("path", type=_PATH)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("--out", type=_PATH, metavar="DIR", help="Also write an HTML report there.")
@click.option("--gradescope", type=_PATH, metavar="FILE", help="Also write Gradescope's results.")
@_seed
@_assignment
def check(
    path: Path, as_json: bool, out: Path | None, gradescope: Path | None, seed: int, assignment: str
) -> None:
    """Grade one submission.

    PATH is a zip, a folder or a source file.
    """
    collect_seldom()
    from grader.service.single import check_one

    # Students check their own code, often on a machine that has no sandbox.
    checked = check_one(path, assignment, seed, out, gradescope, sandbox="if-available")
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(checked.result)))
    else:
        from grader.reports.terminal import print_check

        print_check(checked.on_screen, checked.submission)
    for note in checked.notes:
        click.echo(note, err=True)
    sys.exit(0 if checked.full_marks else 1)


@click.command()
@click.argument("path", type=_PATH)
@click.argument("game")
@_assignment
@click.option("--student", metavar="ID", help="PATH is a class: replay this student's program.")
@_no_sandbox
def replay(path: Path, game: str, assignment: str, student: str | None, no_sandbox: bool) -> None:
    """Play a game from a report again.

    PATH is the submission. Every failure in a report gives its GAME.
    """
    from grader.reports.terminal import print_replay
    from grader.service import single
    from grader.service.pipeline import SandboxUse

    sandbox: SandboxUse = "required" if student else "if-available"
    print_replay(single.replay(path, game, assignment, student, "off" if no_sandbox else sandbox))


@click.command()
def doctor() -> None:
    """Test this machine's compiler and sandbox."""
    from grader.doctor import diagnose

    ready = True
    for result in diagnose():
        click.echo(result.line())
        ready &= result.ok or not result.needed
    sys.exit(0 if ready else 1)


COMMANDS = (run, check, replay, doctor)
