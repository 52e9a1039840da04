"""The commands that serve pages. Each imports its work, so that others start quickly."""

import logging
import os
import sys
from collections.abc import Callable
from pathlib import Path

import click

from grader.judging import DEFAULT_ASSIGNMENT

_host = click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="HOST",
    help="The address to listen on. By default only this machine can connect.",
)


def _port(default: int) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(
        "--port",
        type=click.IntRange(0, 65535),
        default=default,
        show_default=True,
        metavar="N",
        help="The port to listen on; 0 is any free one.",
    )


@click.command()
@click.option(
    "--assignment",
    "assignments",
    multiple=True,
    default=[DEFAULT_ASSIGNMENT],
    show_default=True,
    metavar="NAME|DIR",
    help="A built-in assignment, or an assignment's folder. May be repeated.",
)
@_host
@_port(8000)
@click.option(
    "--state",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where the secret, uploads and results are kept.  "
    "[default: ~/.local/state/minesweeper-grader/serve]",
)
def serve(assignments: tuple[str, ...], host: str, port: int, state: Path | None) -> None:
    """Let students check their homework in a browser.

    Prints the course link to give them, and runs until Ctrl-C.
    """
    import platformdirs

    from grader.web.selfcheck.start import serve_self_check

    logging.basicConfig(format="%(asctime)s %(message)s")
    state = state or platformdirs.user_state_path("minesweeper-grader") / "serve"
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    serve_self_check(assignments, (host, port), state, cores, click.echo)


@click.command()
@click.argument("out", type=click.Path(path_type=Path))
@_host
@_port(8001)
def desk(out: Path, host: str, port: int) -> None:
    """Settle a graded class in a browser.

    OUT is the --out of `grader run`. Prints the link for the TAs, and runs until Ctrl-C.
    """
    from grader.web.desk.start import serve_desk

    logging.basicConfig(format="%(asctime)s %(message)s")
    serve_desk(out, (host, port), click.echo)


COMMANDS = (serve, desk)
