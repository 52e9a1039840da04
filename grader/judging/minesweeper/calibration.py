"""Getting to know a program before any case is judged: its symbols, words and free choices."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from grader.judging.minesweeper.discovery import BoardFinder
from grader.judging.minesweeper.driver import Driver
from grader.judging.minesweeper.matching.alignment import ALIKE, Alignment
from grader.judging.minesweeper.matching.cells import has_blank_zeros
from grader.judging.minesweeper.matching.compare import compare
from grader.judging.minesweeper.matching.dialect import ENDINGS, PROMPTS, Axes, Dialect
from grader.judging.minesweeper.matching.grids import PrintedGrid, is_number
from grader.judging.minesweeper.matching.parsing import ParsedReply, UnknownText
from grader.judging.minesweeper.matching.phrases import Catalog
from grader.judging.minesweeper.roles import CELLS, RoleContext
from grader.judging.minesweeper.scripting import usual_setups
from grader.judging.minesweeper.steps import (
    EXIT,
    FINAL,
    OPEN,
    PEEK,
    SETTING_UP,
    Act,
    Setup,
    Step,
    spell,
    transcript,
)
from grader.judging.prompts import letters
from grader.model.program import BROKEN
from reference.board import Board, Cell
from reference.game import Field
from reference.screen import COVERED, MINE, Show

PROBED = (1, 2)
_AXES = {(2, 1): Axes(swapped=True), (0, 1): Axes(first=1), (1, 0): Axes(True, 1)}
_TRIES = 6

UNSEEDED = (
    "The program placed its mines differently in two runs with the same clock and the same "
    "random source, so its boards cannot be learnt."
)
SILENT = (
    "The program printed nothing on the screen, whatever was typed. Its messages must go to "
    "standard output (cout), not to a file."
)
UNRESPONSIVE = (
    "The program printed nothing of the game: no board, and no answer that depends on what was "
    "typed."
)
UNREADABLE = (
    "No board could be read in the program's replies: a board needs one line for each row, "
    "with one symbol for each column."
)


class Calibration(NamedTuple):
    """What is known of a program before its first case."""

    dialect: Dialect
    baseline: Setup | None
    """A setup on which the program gets to its menu."""
    blocked_reason: str = ""
    """Why no board can be discovered, if none can."""
    shows_solution: bool = False
    plays: bool = True
    """Whether it shows anything of a game. If not, no case can be seen to hold."""
    games_differ: bool = False
    """Whether one seed gave different boards."""


def calibrate(driver: Driver, finder: BoardFinder, seed: int) -> Calibration:
    """Learn the program's dialect. Each step speaks the dialect that the steps before it found."""
    if reason := _why_no_game(driver, seed):
        return Calibration(driver.dialect, None, reason, plays=False)
    baseline = next(_working(driver, seed), None)
    if baseline is None:
        return Calibration(driver.dialect, None)
    with driver.start(baseline) as session:
        first = session.set_up()
    driver, _ = _learn_words(driver, baseline, None, [PEEK])
    driver, readable = _learn_symbols(driver, seed, baseline)
    layouts = Counter() if readable is False else _layouts_of_one_seed(driver, baseline)
    blocked_reason = _why_blocked(readable, layouts)
    discovered = None if blocked_reason else next(_boards(driver, finder, seed), None)
    if discovered:
        floods = _floods_on_some_board(driver, finder, seed)
        driver = driver.speaking(replace(driver.dialect, flood_fill=floods))
        driver = _learn_endings(driver, *discovered)
    else:
        driver, _ = _learn_words(driver, baseline, None, [PEEK, spell(PROBED), PEEK])
    dialect = replace(driver.dialect, has_usable_boards=not blocked_reason)
    shows_solution = _shows_solution(driver, first, baseline)
    return Calibration(
        dialect, baseline, blocked_reason, shows_solution, games_differ=len(layouts) > 1
    )


def _why_no_game(driver: Driver, seed: int) -> str:
    """A program that crashes or stalls is not ruled out here, so that it is told where it did."""
    setup = next(usual_setups(seed))._replace(refused=(0,))
    with driver.start(setup) as session:
        replies = [session.last]
        for line in [*setup.inputs, PEEK, spell(PROBED), OPEN, spell(PROBED), EXIT]:
            if replies[-1].waiting:
                replies.append(session.say(line))
    if replies[-1].state in BROKEN and (len(replies) == 1 or any(r.text.strip() for r in replies)):
        return ""
    if not any(reply.text.strip() for reply in replies):
        return SILENT
    answers = {letters(reply.text) for reply in replies[1:]} - {""}
    responds = len(answers) > 1 or any(reply.grids for reply in replies)
    return "" if responds or not replies[-1].waiting else UNRESPONSIVE


def _why_blocked(readable: bool | None, layouts: Counter[tuple[bool, ...]]) -> str:
    if readable is False:
        return UNREADABLE
    # Other seeds can stand in for one that strays now and then.
    return UNSEEDED if 2 * max(layouts.values()) <= layouts.total() else ""


def _working(driver: Driver, seed: int) -> Iterator[Setup]:
    for setup in islice(usual_setups(seed), 2 * _TRIES):
        if setup.rows > 2:
            with driver.start(setup) as session:
                parsed = session.set_up()
            if parsed.waiting and "bombs" not in driver.dialect.asks(parsed):
                yield setup


def _boards(driver: Driver, finder: BoardFinder, seed: int) -> Iterator[tuple[Setup, Board]]:
    for setup in islice(usual_setups(seed), 2 * _TRIES):
        board = finder.discover_board(driver, setup).board
        if board and board.mines and len(board.mines) < len(board.cells) - 2:
            yield setup, board


def _try_cell(driver: Driver, setup: Setup, choice: str, cell: Cell) -> ParsedReply | None:
    with driver.start(setup) as session:
        session.set_up()
        return session.visit(choice, cell)


def _learn_symbols(driver: Driver, seed: int, baseline: Setup) -> tuple[Driver, bool | None]:
    """Learn the covered symbol and the axes. Tell whether boards can be read, if it shows."""
    readable = None
    others = [baseline._replace(seed=setup.seed) for setup in islice(usual_setups(seed), _TRIES)]
    for choice in (OPEN, PEEK):
        for setup in dict.fromkeys([baseline, *others]):
            parsed = _try_cell(driver, setup, choice, PROBED)
            if parsed and parsed.grids:
                readable = True
                if dialect := _with_symbols(driver.dialect, choice, parsed.grids):
                    driver = driver.speaking(dialect)
                    break
            elif parsed and parsed.waiting and _passes_over(driver, parsed):
                readable = readable or False
    return driver, readable


def _passes_over(driver: Driver, parsed: ParsedReply) -> bool:
    """Whether the program took a move and went on to the next."""
    return "menu" in driver.dialect.asks(parsed) or not parsed.text.strip()


def _with_symbols(dialect: Dialect, choice: str, grids: list[PrintedGrid]) -> Dialect | None:
    """The dialect that a board with one cell shown tells of, if there is such a board."""
    for grid in grids:
        symbols = grid.symbols()
        covered = Counter(symbols.values()).most_common(1)[0][0]
        shown = [cell for cell, symbol in symbols.items() if symbol != covered]
        if len(shown) == 1 and not is_number(covered) and covered != MINE:
            axes = _AXES.get(shown[0], Axes())
            if choice == OPEN:
                return replace(dialect, covered=covered, open_axes=axes)
            return replace(dialect, peek_axes=axes)
    return None


def _layouts_of_one_seed(driver: Driver, baseline: Setup) -> Counter[tuple[bool, ...]]:
    """How often each layout came. Counts alone may differ, if they come from garbage."""
    games = [_opened_in_order(driver, baseline, afresh) for afresh in (False, True, True)]
    if any(game != games[0] for game in games):
        games += [_opened_in_order(driver, baseline, afresh=True) for _ in range(_TRIES)]
    return Counter(tuple(symbol == driver.dialect.mine for symbol in game) for game in games)


def _opened_in_order(driver: Driver, setup: Setup, afresh: bool) -> list[str]:
    """All the symbols that a game shows. Those of any two layouts differ somewhere."""
    symbols: list[str] = []
    with driver.start(setup, afresh) as session:
        session.set_up()
        for cell in Board(*setup.size, ()).cells:
            parsed = session.visit(OPEN, driver.dialect.open_axes.spell(cell))
            if parsed is None:
                break
            symbols += (s for grid in parsed.grids for row in grid.rows for s in row)
            if "menu" not in driver.dialect.asks(parsed):
                break
    return symbols


def _floods_on_some_board(driver: Driver, finder: BoardFinder, seed: int) -> bool:
    for setup, board in islice(_boards(driver, finder, seed), _TRIES):
        zeros = [c for c in board.cells if c not in board.mines and board.count(c) == 0]
        for zero in zeros[:2]:
            parsed = _try_cell(driver, setup, OPEN, driver.dialect.open_axes.spell(zero))
            floods = _floods(driver, parsed, board, zero) if parsed else None
            if floods is not None:
                return floods
    return False


def _floods(driver: Driver, parsed: ParsedReply, board: Board, zero: Cell) -> bool | None:
    for floods in (True, False):
        field = Field(board, floods)
        field.open(zero)
        if has_blank_zeros(Show(field.view()), parsed):
            return floods
    for grid in parsed.grids:
        shown = grid.at(zero)
        if shown == "0" or not (is_number(shown) or driver.dialect.symbol(shown) == COVERED):
            return any(driver.dialect.symbol(grid.at(c)) != COVERED for c in board.neighbours(zero))
    return None


def _learn_endings(driver: Driver, setup: Setup, board: Board) -> Driver:
    """Learn the words of the later menus, the win and the loss, and the symbol of a mine."""
    context = RoleContext(board, driver.dialect.flood_fill, setup.seed)
    [safe], [mine] = CELLS["safe"](context), CELLS["mine"](context)
    driver, midgame = _learn_words(
        driver, setup, board, [OPEN, spell(safe), PEEK, spell(safe), PEEK]
    )
    driver, loss = _learn_words(driver, setup, board, [OPEN, spell(mine)])
    if any(parsed.texts for parsed in midgame + loss):
        moves = []
        for cell in context.covered():
            if cell not in context.field.opened:
                context.field.open(cell)
                moves += [OPEN, spell(cell)]
        driver, _ = _learn_words(driver, setup, board, moves)
        driver, _ = _learn_words(driver, setup, board, [EXIT])
    for grid in reversed(loss[-1].grids):
        shown = grid.at(mine)
        if not is_number(shown) and driver.dialect.symbol(shown) != COVERED:
            return driver.speaking(replace(driver.dialect, mine=shown))
    return driver


def _learn_words(
    driver: Driver, setup: Setup, board: Board | None, moves: list[str]
) -> tuple[Driver, list[ParsedReply]]:
    """Learn from a game's replies, as far as each was followed by one that kept in step."""
    steps = transcript(setup, board, moves, driver.dialect.flood_fill)
    with driver.start(setup) as session:
        replies = [parsed for _, parsed in session.play(steps)]
    confirmed = latest = replace(driver.dialect, learning=True)
    for step, parsed in zip(steps, replies, strict=False):
        mismatches, found = compare(step, parsed, driver.catalog, latest)
        if any(mismatch.fatal for mismatch in mismatches):
            latest = confirmed
            break
        confirmed, latest = latest, _with_words(latest, driver.catalog, step, found)
    return driver.speaking(replace(latest, learning=False)), replies


def _shows_solution(driver: Driver, first: ParsedReply, baseline: Setup) -> bool:
    """Whether more than the covered board comes before the first menu."""
    if any(len(set(grid.symbols().values())) > 1 for grid in first.grids):
        return True
    mines = sum(line.text.count(driver.dialect.mine) for line in first.wordless)
    return mines >= baseline.mines


def _with_words(dialect: Dialect, catalog: Catalog, step: Step, found: Alignment) -> Dialect:
    """Note which of a reply's own sentences stand for a message, and which for nothing."""
    aliases = dict(dialect.aliases)
    for key, message in found.messages.items():
        for item in message.items:
            if isinstance(item, UnknownText) and key in PROMPTS | ENDINGS:
                aliases[item.letters] = aliases.get(item.letters, frozenset()) | {key}
    extra_text = set(dialect.extra_text)
    # A farewell after choice 3 may be the very words that stand for Game Over elsewhere.
    if step.act not in (*SETTING_UP, Act.EXIT):
        for text in found.spare_texts:
            # What is like an ending, and comes at one, may be another ending's wrong place.
            unlike_endings = all(catalog.likeness(text.text, k) < ALIKE for k in ENDINGS)
            if step.act not in FINAL or unlike_endings:
                extra_text.add(text.letters)
    for words in extra_text:
        if aliases.get(words, PROMPTS) <= ENDINGS:
            del aliases[words]
    extra_text.difference_update(aliases)
    return replace(dialect, aliases=aliases, extra_text=frozenset(extra_text))
