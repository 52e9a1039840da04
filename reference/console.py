"""Playing a game on a terminal or through pipes."""

import os
import sys

from .game import Game
from .screen import Part, render

_LONGEST_LINE = 1 << 16


def play(game: Game) -> int:
    """Play until the game or the input ends, and return the exit code."""
    try:
        _print(game.opening)
        while not game.over:
            line = sys.stdin.buffer.readline(_LONGEST_LINE) if sys.stdin else b""
            if not line:
                print("\nThe input ended before the game did.", flush=True)
                break
            _print(game.feed(line.decode("utf-8-sig", "replace")))
    except KeyboardInterrupt:
        print("\nInterrupted.")
        return 130
    except BrokenPipeError:
        # Python flushes once more on exit, which would fail again, loudly.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0


def _print(reply: list[Part]) -> None:
    print(render(reply), end="", flush=True)
