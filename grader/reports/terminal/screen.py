"""Printing text that is never read as markup or as escape codes."""

import io
import os
import sys
from collections.abc import Sequence
from itertools import zip_longest
from typing import TextIO

from rich.console import Console
from rich.text import Text

from grader.reports.text import clip, visible

_WIDEST = 120
_NARROWEST = 40
_DIVIDER = " | "


def is_plain(stream: TextIO) -> bool:
    """Whether a stream should get no escape codes at all."""
    return (
        not stream.isatty() or bool(os.environ.get("NO_COLOR")) or os.environ.get("TERM") == "dumb"
    )


def literal(text: str, style: str = "", limit: int = 600) -> Text:
    """Text of any origin as one logical line, so that it cannot pass for a line of ours."""
    return Text(visible(clip(text, limit)).replace("\n", "\\n").expandtabs(4), style)


class Printer:
    """Standard output, in colour where that is wanted."""

    def __init__(self) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A name that the terminal's encoding lacks must not end the command.
            sys.stdout.reconfigure(errors="backslashreplace")
        self._console = Console(color_system=None if is_plain(sys.stdout) else "standard")
        self.width = max(min(self._console.width, _WIDEST), _NARROWEST)

    def line(self, *parts: Text | str, indent: int = 0) -> None:
        """Print one line unbroken, as commands and paths must be to be copied."""
        text = Text.assemble(" " * indent, *parts)
        text.rstrip()
        self._console.print(text, soft_wrap=True)

    def say(self, *parts: Text | str, indent: int = 0, hang: int = 0) -> None:
        """Print a paragraph. Lines after the first are indented by `hang` more."""
        lines = self._wrap(Text.assemble(*parts), self.width - indent - hang)
        for place, line in enumerate(lines):
            self.line(line, indent=indent + (hang if place else 0))

    def column_width(self, indent: int) -> int:
        """The width of each side in `beside`."""
        return (self.width - indent - len(_DIVIDER)) // 2

    def beside(self, left: Sequence[Text], right: Sequence[Text], indent: int = 0) -> None:
        """Print two columns."""
        width = self.column_width(indent)
        for pair in zip_longest(left, right, fillvalue=Text()):
            for a, b in zip_longest(*(self._wrap(t, width) for t in pair), fillvalue=Text()):
                self.line(a, " " * (width - a.cell_len), Text(_DIVIDER, "dim"), b, indent=indent)

    def _wrap(self, text: Text, width: int) -> list[Text]:
        return list(text.wrap(self._console, width, overflow="fold"))
