"""Turning a program's bytes into the text that a person would have seen."""

import re

from grader.text import encoding_of

_ENCODINGS = ("utf-8", "cp1254")
_LINE_ENDS = re.compile(r"\r+\n?")
_ESCAPES = re.compile(
    r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-~]|[0-9=>@-Zc])"
)


def screen_text(output: bytes) -> str:
    """The output without colour and clear-screen codes, with `\\n` for every line end."""
    # Asking for the encoding of every reply would add a quarter to the time of judging.
    text = output.decode(
        "ascii" if output.isascii() else encoding_of(output, _ENCODINGS), "replace"
    )
    return _LINE_ENDS.sub("\n", _ESCAPES.sub("", text))
