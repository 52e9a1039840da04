"""The `minesweeper` command."""

import sys
from functools import partial

import click

from .board import MAX_SIDE, parse_layout, random_board
from .console import play
from .game import Game


@click.command(epilog=f"A board has at most {MAX_SIDE} rows and {MAX_SIDE} columns.")
@click.option("--seed", type=int, metavar="N", help="Place the mines the same way every time.")
@click.option("--layout", metavar="ROWS", help="Fix the mines, as in 'B./BB/.B'.")
@click.option("--flood-fill", is_flag=True, help="Opening a 0 also opens the cells around it.")
@click.option("--reveal", is_flag=True, help="Print the solution beside the first board.")
def main(seed: int | None, layout: str | None, flood_fill: bool, reveal: bool) -> None:
    """Play the reference Minesweeper."""
    if seed is not None and layout is not None:
        raise click.UsageError("Give --seed or --layout, not both.")
    try:
        board = None if layout is None else parse_layout(layout)
    except ValueError as error:
        raise click.BadParameter(f"{error}.", param_hint="--layout") from error
    place = partial(random_board, seed=seed)
    sys.exit(play(Game(place, layout=board, flood_fill=flood_fill, reveal=reveal)))
