"""Errors that end a command with a message instead of a traceback."""


class GraderError(Exception):
    """The grader could not do its job. Never a student's fault."""


class InputError(GraderError):
    """A wrong call, or a mistake in a file that the user gave. The message names the cause."""


class MissingToolError(InputError):
    """Something must be installed first. The message is one line that says what."""
