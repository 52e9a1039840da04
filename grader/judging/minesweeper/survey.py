"""Getting to know a program before any case is judged: its symbols, words and free choices."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from grader.judging.minesweeper.learning import Learner
from grader.judging.minesweeper.matching.cells import has_blank_zeros
from grader.judging.minesweeper.matching.dialect import Axes
from grader.judging.minesweeper.matching.pictures import Picture
from grader.judging.minesweeper.matching.reading import Reading
from grader.judging.minesweeper.matching.rows import is_number
from grader.judging.minesweeper.matching.vocabulary import learn_words
from grader.judging.minesweeper.roles import CELLS, Scene
from grader.judging.minesweeper.scripting import usual_setups
from grader.judging.minesweeper.steps import EXIT, FINAL, OPEN, PEEK, Setup, spell, transcript
from grader.judging.minesweeper.table import Answer, Table
from reference.board import Board, Cell
from reference.game import Field
from reference.screen import COVERED, MINE, Show

PROBED = (1, 2)
_AXES = {(2, 1): Axes(swapped=True), (0, 1): Axes(first=1), (1, 0): Axes(True, 1)}
_TRIES = 6

UNPINNED = (
    "The program placed its mines differently in two runs with the same clock and the same "
    "random source, so its boards cannot be learnt."
)
UNREADABLE = (
    "No board could be read in the program's replies: a board needs one line for each row, "
    "with one symbol for each column."
)


class Survey(NamedTuple):
    """What the survey found, besides the dialect that it leaves on the table."""

    home: Setup | None
    """A board on which the program gets to its menu."""
    hindrance: str = ""
    """Why no board can be learnt, if none can."""
    shows_solution: bool = False


def survey(table: Table, learner: Learner, seed: int) -> Survey:
    """Learn the program's dialect."""
    home = next(_working(table, seed), None)
    if home is None:
        return Survey(None)
    with table.sit(home) as seat:
        first = seat.set_up().reading
    _learn_words(table, home, None, [PEEK])
    readable = _learn_symbols(table, seed, home)
    hindrance = UNREADABLE if readable is False else "" if _is_pinned(table, home) else UNPINNED
    boards = [] if hindrance else list(islice(_boards(learner, seed), 1))
    for setup, board in boards:
        _learn_flood_fill(table, learner, seed)
        _learn_endings(table, setup, board)
    if not boards:
        _learn_words(table, home, None, [PEEK, spell(PROBED), PEEK])
    return Survey(home, hindrance, _shows_solution(table, first, home))


def _working(table: Table, seed: int) -> Iterator[Setup]:
    for setup in islice(usual_setups(seed), 2 * _TRIES):
        if setup.rows > 2:
            with table.sit(setup) as seat:
                answer = seat.set_up()
            if answer.waiting and "bombs" not in table.dialect.asks(answer.reading):
                yield setup


def _boards(learner: Learner, seed: int) -> Iterator[tuple[Setup, Board]]:
    for setup in islice(usual_setups(seed), 2 * _TRIES):
        board = learner.learn(setup).board
        if board and board.mines and len(board.mines) < len(board.cells) - 2:
            yield setup, board


def _try_cell(table: Table, setup: Setup, choice: str, cell: Cell) -> Answer | None:
    with table.sit(setup) as seat:
        seat.set_up()
        return seat.visit(choice, cell)


def _learn_symbols(table: Table, seed: int, home: Setup) -> bool | None:
    """Learn the covered symbol and the axes. Tell whether boards can be read, if it shows."""
    readable = None
    others = [home._replace(seed=setup.seed) for setup in islice(usual_setups(seed), _TRIES)]
    for choice in (OPEN, PEEK):
        for setup in dict.fromkeys([home, *others]):
            answer = _try_cell(table, setup, choice, PROBED)
            if answer and answer.reading.pictures:
                readable = True
                if _learn_from_board(table, choice, answer.reading.pictures):
                    break
            elif answer and "menu" in table.dialect.asks(answer.reading):
                readable = readable or False
    return readable


def _learn_from_board(table: Table, choice: str, pictures: list[Picture]) -> bool:
    for picture in pictures:
        symbols = picture.symbols()
        covered = Counter(symbols.values()).most_common(1)[0][0]
        shown = [cell for cell, symbol in symbols.items() if symbol != covered]
        if len(shown) == 1 and not is_number(covered) and covered != MINE:
            axes = _AXES.get(shown[0], Axes())
            if choice == OPEN:
                table.dialect = replace(table.dialect, covered=covered, open_axes=axes)
            else:
                table.dialect = replace(table.dialect, peek_axes=axes)
            return True
    return False


def _is_pinned(table: Table, home: Setup) -> bool:
    """Whether one seed gives one board. Counts alone may differ, if they come from garbage."""
    first = _opened_in_order(table, home, afresh=False)
    runs = [_opened_in_order(table, home, afresh=True) for _ in range(2)]
    if all(run == first for run in runs):
        return True
    runs += [_opened_in_order(table, home, afresh=True) for _ in range(_TRIES)]
    mines = {tuple((symbol == table.dialect.mine) for symbol in run) for run in (first, *runs)}
    return len(mines) == 1


def _opened_in_order(table: Table, setup: Setup, afresh: bool) -> list[str]:
    """All the symbols that a game shows. Those of any two layouts differ somewhere."""
    symbols: list[str] = []
    with table.sit(setup, afresh) as seat:
        seat.set_up()
        for cell in Board(*setup.size, ()).cells:
            answer = seat.visit(OPEN, table.dialect.open_axes.spell(cell))
            if answer is None:
                break
            symbols += (
                s for picture in answer.reading.pictures for row in picture.rows for s in row
            )
            if "menu" not in table.dialect.asks(answer.reading):
                break
    return symbols


def _learn_flood_fill(table: Table, learner: Learner, seed: int) -> None:
    for setup, board in islice(_boards(learner, seed), _TRIES):
        zeros = [c for c in board.cells if c not in board.mines and board.count(c) == 0]
        for zero in zeros[:2]:
            answer = _try_cell(table, setup, OPEN, table.dialect.open_axes.spell(zero))
            floods = answer and _floods(table, answer.reading, board, zero)
            if isinstance(floods, bool):
                table.dialect = replace(table.dialect, flood_fill=floods)
                return


def _floods(table: Table, reading: Reading, board: Board, zero: Cell) -> bool | None:
    for floods in (True, False):
        field = Field(board, floods)
        field.open(zero)
        if has_blank_zeros(Show(field.view()), reading):
            return floods
    for picture in reading.pictures:
        shown = picture.at(zero)
        if shown == "0" or not (is_number(shown) or table.dialect.symbol(shown) == COVERED):
            return any(
                table.dialect.symbol(picture.at(c)) != COVERED for c in board.neighbours(zero)
            )
    return None


def _learn_endings(table: Table, setup: Setup, board: Board) -> None:
    """Hear the later menus, the win and the loss."""
    scene = Scene(board, table.dialect.flood_fill, setup.seed)
    [safe], [mine] = CELLS["safe"](scene), CELLS["mine"](scene)
    answers = _learn_words(table, setup, board, [OPEN, spell(safe), PEEK, spell(safe), PEEK])
    answers += _learn_words(table, setup, board, [OPEN, spell(mine)])
    if any(answer.reading.texts for answer in answers):
        moves = []
        for cell in scene.covered():
            if cell not in scene.field.opened:
                scene.field.open(cell)
                moves += [OPEN, spell(cell)]
        _learn_words(table, setup, board, moves)
        _learn_words(table, setup, board, [EXIT])
    for picture in answers[-1].reading.pictures[::-1]:
        shown = picture.at(mine)
        if not is_number(shown) and table.dialect.symbol(shown) != COVERED:
            table.dialect = replace(table.dialect, mine=shown)
            break


def _learn_words(table: Table, setup: Setup, board: Board | None, moves: list[str]) -> list[Answer]:
    steps = transcript(setup, board, moves, table.dialect.flood_fill)
    with table.sit(setup) as seat:
        answers = [seat.last]
        for step in steps[1:]:
            if not seat.last.waiting:
                break
            axes = table.dialect.axes(step.peeking)
            seat.say(spell(axes.spell(step.cell)) if step.cell else step.typed or "")
            answers.append(seat.see_out() if step.act in FINAL else seat.last)
    replies = [(answer.reply.state, answer.reading) for answer in answers]
    table.dialect = learn_words(table.dialect, table.catalog, steps, replies)
    return answers


def _shows_solution(table: Table, first: Reading, home: Setup) -> bool:
    """Whether more than the covered board comes before the first menu."""
    if any(len(set(picture.symbols().values())) > 1 for picture in first.pictures):
        return True
    mines = sum(line.text.count(table.dialect.mine) for line in first.wordless)
    return mines >= home.mines
