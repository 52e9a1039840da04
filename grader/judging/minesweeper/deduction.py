"""Working out where the mines are from the counts alone."""

from collections.abc import Mapping

from reference.board import Board, Cell

_MOST_TRIES = 20_000


def mines_from_counts(grid: Board, counts: Mapping[Cell, int], total: int) -> list[Cell] | None:
    """`total` mines that give these counts, if a short search finds them."""
    around = {cell: grid.neighbours(cell) for cell in grid.cells}
    waiting: list[tuple[int, list[Cell]]] = [(0, [])]
    for _ in range(_MOST_TRIES):
        if not waiting:
            break
        place, mines = waiting.pop()
        if place == len(grid.cells):
            if len(mines) == total:
                return mines
            continue
        cell = grid.cells[place]
        for choice in ([*mines, cell], mines):
            if len(choice) <= total and all(
                0
                <= counts[other] - sum(near in choice for near in around[other])
                <= sum(near > cell for near in around[other])
                for other in around[cell]
                if other in counts
            ):
                waiting.append((place + 1, choice))
    return None
