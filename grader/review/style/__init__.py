"""Style evidence: advice for the student, and lines for the TA to look at."""

from grader.results import StyleNote
from grader.review.own_code import OwnCode
from grader.review.style.author import author_note
from grader.review.style.comments import comments_note
from grader.review.style.duplication import duplication_note
from grader.review.style.functions import long_functions_note
from grader.review.style.indentation import indentation_note
from grader.review.style.names import short_names_note
from grader.review.style.vectors import nested_vector_note
from grader.settings import Settings


def examine(code: OwnCode, settings: Settings) -> tuple[StyleNote, ...]:
    """One note for each point of style that applies."""
    files = [file for file, _ in code.files]
    if not files:
        return ()
    notes = [author_note(files[0], settings)]
    if settings.style.nested_vector and files[0].language == "cpp":
        notes.append(nested_vector_note(files))
    notes += [
        comments_note(files),
        indentation_note(files),
        short_names_note(files),
        long_functions_note(code, settings.style.function_lines),
        duplication_note(code),
    ]
    if code.unread:
        summary = (
            "The source is too large or too tangled to read in full; these notes cover a part."
        )
        notes.append(StyleNote("partly-read", False, summary, code.unread[0]))
    return tuple(notes)
