"""Playing Minesweeper through check50.

Each step waits for a keyword of the next prompt. That is quicker than check50's own way of
waiting for a tenth of a second of silence, and it keeps the reply for the checks to read.
pexpect's delays around each input and each ending are taken out.
"""

import re
import signal
from contextlib import contextmanager

import check50
import pexpect

MENU = r"(?i)want\s+to\s+(?:exit|quit)"
COORDINATES = r"(?i)coordinate[^\n]*:"
BOMBS = r"(?i)(?:bombs|mines)[^\n]*:"
MENU_OR_END = r"(?i)want\s+to\s+(?:exit|quit)|game\s*over"
ESCAPES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


class UndelayedSpawn(pexpect.spawn):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.delaybeforesend = self.delayafterread = None
        self.ptyproc.delayafterclose = 0

    def close(self, force=True):
        """Wait for the end, where pexpect would sleep in the hope of it."""
        if self.isalive():
            self.kill(signal.SIGKILL)
            self.wait()
        super().close(force)


pexpect.spawn = UndelayedSpawn


def require(condition, complaint):
    if not condition:
        raise check50.Failure(complaint)


def boards(text, rows, columns):
    """Every board of this size in a reply, each as a list of rows."""
    lines = ("".join(line.upper().split()) for line in text.splitlines())
    found = [line for line in lines if re.fullmatch(f"[XB0-8]{{{columns}}}", line)]
    return [found[start : start + rows] for start in range(0, len(found) - rows + 1, rows)]


class Game:
    def __init__(self, rows, columns):
        self.rows, self.columns = rows, columns
        self.cells = [(row, column) for row in range(rows) for column in range(columns)]
        self.process = check50.run("./game")
        self.screen = ""

    def expect(self, pattern):
        self.process.stdout(pattern)
        reply = ESCAPES.sub("", self.process.process.before + self.process.process.after)
        self.screen += reply
        return reply

    def send(self, line, until):
        self.process.stdin(str(line), prompt=False)
        return self.expect(until)

    def move(self, choice, cell):
        self.send(choice, COORDINATES)
        return self.send(f"{cell[0]} {cell[1]}", MENU_OR_END)

    def board(self, reply, index=0):
        found = boards(reply, self.rows, self.columns)
        require(len(found) > index, "a board is missing")
        return found[index]

    def shown(self, reply):
        """The cells that a reply's first board does not cover."""
        board = self.board(reply)
        return {(r, c): board[r][c] for r, c in self.cells if board[r][c] != "X"}

    def find_the_mine(self):
        """The only mine is the one cell whose neighbours, and no others, show a 1."""
        ones = {cell for cell in self.cells if self.shown(self.move(1, cell)).get(cell) == "1"}
        for mine in self.cells:
            safe = [cell for cell in self.cells if cell != mine]
            if ones == {(r, c) for r, c in safe if max(abs(r - mine[0]), abs(c - mine[1])) == 1}:
                return mine, safe
        raise check50.Failure("no peek showed where the mine is")

    def ends(self):
        self.process.stdin("x", prompt=False).exit(timeout=2)


@contextmanager
def playing(rows, columns, bombs=None):
    """A game at its first menu, or at the bomb count if none is given."""
    game = Game(rows, columns)
    try:
        game.expect(":")
        game.send(f"{rows} {columns}", BOMBS)
        if bombs is not None:
            game.send(bombs, MENU)
        yield game
    finally:
        game.process.kill()


def arrangement(rows, columns, bombs):
    """Open cells until one is a mine, and return the arrangement that is then shown."""
    for _ in range(10):
        with playing(rows, columns, bombs) as game:
            for cell in game.cells:
                reply = game.move(2, cell)
                if "stepped" in reply.lower():
                    return game.board(reply, 1)
                if "over" in reply.lower():
                    break
    raise check50.Failure("no game could be lost")


def count_around(board, row, column):
    near = (line[max(column - 1, 0) : column + 2] for line in board[max(row - 1, 0) : row + 2])
    return "".join(near).count("B") - (board[row][column] == "B")
