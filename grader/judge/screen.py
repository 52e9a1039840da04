"""Turning a program's bytes into the text that a person would have seen."""

import re

_ESCAPES = re.compile(
    r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-~]|[0-9=>@-Zc])"
)
_LINE_ENDS = re.compile(r"\r+\n?")
_KEPT = 3000


def screen_text(output: bytes) -> str:
    """The output without colour and clear-screen codes, with `\\n` for every line end."""
    try:
        text = output.decode()
    except UnicodeDecodeError:
        text = "".join(map(_decode_line, output.splitlines(keepends=True)))
    if "\x1b" in text:
        text = _ESCAPES.sub("", text)
    return _LINE_ENDS.sub("\n", text) if "\r" in text else text


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1254", "replace")


def clip(text: str) -> str:
    """Shorten a reply for the record, keeping both ends."""
    if len(text) <= _KEPT:
        return text
    return f"{text[: _KEPT // 2]}\n[...]\n{text[-_KEPT // 2 :]}"
