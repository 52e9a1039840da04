"""Whether a reply leaves the program where the reference is: same question, same outcome."""

from grader.judging.minesweeper.matching.alignment import Alignment
from grader.judging.minesweeper.matching.dialect import ENDINGS, OVER, QUESTION, REFUSALS, Dialect
from grader.judging.minesweeper.matching.difference import ENDING, Difference, Symptom
from grader.judging.minesweeper.matching.reading import Reading, Said
from grader.judging.minesweeper.steps import CHOICES, FINAL, REFUSED, Act, Step
from grader.model.program import State
from reference.screen import Say

_BREAKDOWNS = {State.CRASHED: Symptom.CRASH, State.HUNG: Symptom.HANG, State.FLOODED: Symptom.FLOOD}
_NEW_CELL = (Act.PEEK, Act.OPEN, Act.LOSE, Act.WIN)


def flow_difference(
    step: Step, state: State, reading: Reading, found: Alignment, dialect: Dialect
) -> Difference | None:
    """How the course of the game differs after this reply, if it does."""
    asks = dialect.asks(reading) if state is State.WAITING else frozenset()
    if step.act in FINAL:
        return _at_the_end(step, state, reading, found, dialect, asks)
    check = step.act.check
    if step.cell is not None and step.act not in REFUSED:
        if "stepped" in reading.keys:
            return _fatal(Symptom.FALSE_LOSS, check)
        if dialect.announces_win(reading):
            return _fatal(Symptom.WON_EARLY, "win" if step.act is Act.OPEN else check)
    if state in _BREAKDOWNS:
        return _fatal(_BREAKDOWNS[state], check)
    last = step.due[-1]
    wanted = QUESTION[last.key] if isinstance(last, Say) else ""
    in_step = wanted in asks if asks else not _off_script(step, reading, found, dialect)
    if state is State.WAITING and in_step:
        return None
    if step.act in REFUSED:
        complained = not REFUSALS.keys().isdisjoint(reading.keys)
        return _fatal(Symptom.NOT_ASKED_AGAIN if complained else Symptom.NOT_REFUSED, check)
    if step.act is Act.BOMBS and dialect.announces_win(reading):
        return _fatal(Symptom.WON_EARLY, "win")
    if refusal := _refusal(step, state, reading, found, asks):
        return refusal
    if state is State.EXITED or OVER in asks or not asks:
        # Ending after a safe cell was shown is a win that came early, whatever its words.
        return _fatal(Symptom.ENDED, "win" if step.act is Act.OPEN and found.pictures else check)
    return _fatal(Symptom.DERAILED, check)


def _fatal(symptom: Symptom, check: str) -> Difference:
    return Difference(symptom, check, fatal=True)


def _off_script(step: Step, reading: Reading, found: Alignment, dialect: Dialect) -> bool:
    """Whether the menu is due, but the program says something else of its own."""
    if step.due[-1] != Say("menu") or "menu" in found.heard:
        return False
    texts = found.spare_texts if found.pictures or step.cell is None else reading.texts
    return any(text.letters not in dialect.chatter for text in texts)


def _refusal(
    step: Step, state: State, reading: Reading, found: Alignment, asks: frozenset[str]
) -> Difference | None:
    """A valid input that the program took for an invalid one."""
    if state is not State.WAITING or found.pictures:
        return None
    if step.act is Act.BOMBS and asks <= {"bombs"}:
        return _fatal(Symptom.REFUSED, "bomb-count")
    if step.act in (*CHOICES, Act.EXIT) and "bad_choice" in reading.keys:
        return _fatal(Symptom.REFUSED, step.act.check)
    if step.cell is not None and (asks <= {"coordinates"} or "out_of_range" in reading.keys):
        return _fatal(Symptom.REFUSED, "coordinates" if step.act in _NEW_CELL else step.act.check)
    return None


def _at_the_end(
    step: Step,
    state: State,
    reading: Reading,
    found: Alignment,
    dialect: Dialect,
    asks: frozenset[str],
) -> Difference | None:
    check = step.act.check
    goes_on = bool(asks) and OVER not in asks
    announced = bool(ENDINGS & reading.keys & found.heard.keys())
    if goes_on and not announced:
        if refusal := _refusal(step, state, reading, found, asks):
            return refusal
        symptoms = {Act.LOSE: Symptom.NO_LOSS, Act.WIN: Symptom.NO_WIN}
        return _fatal(symptoms.get(step.act, Symptom.GOES_ON), check)
    if step.act is Act.LOSE and "stepped" not in found.heard and dialect.announces_win(reading):
        return _fatal(Symptom.NO_LOSS, check)
    if step.act is Act.WIN and "stepped" in reading.keys and not dialect.announces_win(reading):
        return _fatal(Symptom.FALSE_LOSS, check)
    if state in _BREAKDOWNS:
        last = found.items(step.due, len(step.due) - 1)
        # What a program prints without end is no rewording of its last message.
        finished = any(isinstance(item, Said) or state is not State.FLOODED for item in last)
        return Difference(_BREAKDOWNS[state], check, ENDING if finished else "", not finished)
    if state is State.WAITING:
        return Difference(Symptom.GOES_ON if goes_on else Symptom.NO_EXIT, check, ENDING)
    return None
