"""The error for a submission that does not build."""

from grader.model.verdict import Accommodation


class BuildError(Exception):
    """The student's program does not build. `message` is its first real error."""

    def __init__(self, message: str, accommodations: tuple[Accommodation, ...] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.accommodations = accommodations
