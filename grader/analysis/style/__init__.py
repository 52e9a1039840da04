"""Style evidence: advice for the student, and lines for the TA to look at."""

from functools import cache

from grader.analysis.own_code import OwnCode
from grader.analysis.style.author import author_note, ordinary_words
from grader.analysis.style.comments import comments_note
from grader.analysis.style.duplication import duplication_note
from grader.analysis.style.functions import long_functions_note, measure
from grader.analysis.style.indentation import indentation_note
from grader.analysis.style.names import short_names_note
from grader.languages.syntax import Grammar
from grader.model.results import StyleNote
from grader.model.settings import Settings


def examine(code: OwnCode, settings: Settings) -> tuple[StyleNote, ...]:
    """One note for each point of style that applies."""
    files = code.files
    if not files:
        return ()
    # Under a driver, none of the student's files is the main one.
    signed = [author_note(file, settings) for file in (files if settings.drivers else files[:1])]
    notes = [max(signed, key=lambda note: note.ok)]
    notes += files[0].grammar.own_notes(files, settings)
    notes += [
        comments_note(files),
        indentation_note(files),
        short_names_note(files),
        long_functions_note(code, settings.style.function_lines),
        duplication_note(code),
    ]
    return tuple(notes)


@cache
def warm_up(grammar: Grammar) -> None:
    """Do the set-up that each forked reader would otherwise repeat."""
    ordinary_words()
    measure("warm up", grammar)
