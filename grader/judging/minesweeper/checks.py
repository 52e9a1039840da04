"""The checks of the rubric."""

from enum import StrEnum


class CheckId(StrEnum):
    """The public ids, in the order of judging.

    Plain moves come first, so that a fault in code that others share is known by the time they
    meet it. Shapes come last, when all that squares show is known.
    """

    OPEN = "open"
    PEEK = "peek"
    LOSS = "loss"
    WIN = "win"
    EXIT = "exit"
    MINE_PLACEMENT = "mine-placement"
    BOMB_COUNT = "bomb-count"
    MENU_INPUT = "menu-input"
    COORDINATES = "coordinates"
    PEEK_OPENED = "peek-opened"
    REOPEN = "reopen"
    NEIGHBOUR_COUNTS = "neighbour-counts"
    RANDOMNESS = "randomness"
    WORDING = "wording"
    BOARD_SHAPES = "board-shapes"
