"""Reading the compiler's and linker's errors, and telling the first one to a student."""

import posixpath
import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from grader.languages.cpp.source import as_bytes
from grader.text import decode

RENAMED_SUFFIX = "_renamed_"
_LONGEST = 400
_ERROR = re.compile(
    r"(?P<file>.*?):(?:(?P<line>\d+):)?(?:\d+:)? (?:fatal |Fatal )?[Ee]rror: (?P<text>.*)"
)
_PERMITTED = re.compile(
    r"(?P<file>.*?):(?P<line>\d+):(?:\d+:)? warning: (?P<text>.*\[-fpermissive\])"
)
_PLACE = re.compile(r"(?:In file included from |\s+from )?(.+?):(\d+)[:,]")
_LINK_ERROR = re.compile(
    r"(?:undefined reference to|multiple definition of|duplicate symbol|undefined symbol:)"
    r" [`']?[^'\n]+'?|\"[^\"\n]+\", referenced from"
)
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f]")
_ABSOLUTE = re.compile(r"(?<![\w.'\"<>)\]])/(?:[^\s/:'\"]+/)+")


class Diagnostic(NamedTuple):
    """One error. `file` is the student's, or empty if none of theirs is named."""

    file: str
    line: int
    text: str
    linking: bool = False

    def source_line(self, files: Mapping[str, str]) -> str:
        """The line that it is about, if any."""
        return "".join(files.get(self.file, "").split("\n")[self.line - 1 : self.line])

    @property
    def symbol(self) -> list[str]:
        """The words in the name that a link error is about, as Board and print."""
        name = re.split("['\"]|symbol: ", self.text, maxsplit=1)[-1].partition("(")[0]
        return re.findall(r"\w+", re.sub(r"\[abi:\w+\]|(?<=\boperator)\b.*|<.*>|['\"].*", "", name))


def compile_problems(output: str, files: Collection[str]) -> list[Diagnostic]:
    """The errors of one compile, with those that `-fpermissive` turned into warnings."""
    lines = [line[: 10 * _LONGEST] for line in output.splitlines()]
    problems = []
    previous = -1
    for index, line in enumerate(lines):
        if error := _ERROR.match(line) or _PERMITTED.match(line):
            # An error inside a library's template is traced before it by g++, after it by clang.
            before = [text for text in lines[previous + 1 : index] if " note: " not in text]
            traces = [
                line,
                *[text for text in before if "required from" in text],
                *lines[index + 1 : index + 30],
                *before,
            ]
            place = next(filter(None, (_own_place(text, files) for text in traces)), ("", 0))
            problems.append(Diagnostic(*place, _tidy(error["text"])))
            previous = index
    return problems


def link_problems(output: str) -> list[Diagnostic]:
    """The errors of a link, without the names of our object files."""
    texts = dict.fromkeys(_tidy(text).replace("`", "'") for text in _LINK_ERROR.findall(output))
    return [Diagnostic("", 0, text, linking=True) for text in texts]


def unexplained(output: str) -> Diagnostic:
    """What to say of a failure that names no error."""
    lines = [line for line in output.splitlines() if line.strip()]
    return Diagnostic("", 0, _tidy(lines[0]) if lines else "the compiler stopped without a message")


def describe(problem: Diagnostic, files: Mapping[str, str]) -> str:
    """The error, and under it the line that it is about."""
    if not problem.file:
        return f"{'link error' if problem.linking else 'error'}: {problem.text}"
    shown = decode(as_bytes(problem.source_line(files)))
    shown = shown.replace(RENAMED_SUFFIX, "").replace("<shims/", "<")
    shown = _UNPRINTABLE.sub(" ", shown).strip()[:160]
    return f"{problem.file}:{problem.line}: error: {problem.text}\n    {shown}".strip()


def _own_place(line: str, files: Collection[str]) -> tuple[str, int] | None:
    place = _PLACE.match(line)
    if place and (path := posixpath.normpath(place[1])) in files:
        return path, int(place[2])
    return None


def _tidy(text: str) -> str:
    text = (
        _ABSOLUTE.sub("", text)
        .replace(" ./", " ")
        .replace(RENAMED_SUFFIX, "")
        .replace("std::__cxx11::", "std::")
    )
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}..."
