"""Reading the compiler's and linker's errors, as g++, clang and Xcode word them."""

import posixpath
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import takewhile

from grader.languages.cpp.source import as_bytes

RENAMED_SUFFIX = "_renamed_"
_LONGEST = 400
_ERROR = re.compile(
    r"(?P<file>.*?):(?:(?P<line>\d+):)?(?:(?P<column>\d+):)?"
    r" (?:fatal |Fatal )?[Ee]rror: (?P<text>.*)"
)
_PERMITTED = re.compile(
    r"(?P<file>.*?):(?P<line>\d+):(?:(?P<column>\d+):)? warning: (?P<text>.*\[-fpermissive\])"
)
_PLACE = re.compile(r"(?:In file included from |\s+from )?(.+?):(\d+)[:,]")
UNDEFINED = "undefined reference to"
DUPLICATE = "multiple definition of"
TOO_LARGE = "global variables too large to link"
_LINK_ERRORS = (
    (UNDEFINED, re.compile(r"undefined reference to [`'](?P<symbol>[^']+)'")),
    (UNDEFINED, re.compile(r"undefined symbol: (?P<symbol>.+)")),
    # Apple's linkers put an underscore before a C name, and since Xcode 15 may quote no name.
    (UNDEFINED, re.compile(r'^\s*"?(?:_(?=\w+"?,))?(?P<symbol>[^"]+)"?, referenced from')),
    (DUPLICATE, re.compile(r"multiple definition of [`'](?P<symbol>[^']+)'")),
    (DUPLICATE, re.compile(r"duplicate symbol:? '?(?:_(?=\w+'))?(?P<symbol>[^']+?)'?(?: in:)?$")),
    (TOO_LARGE, re.compile(r"(?P<symbol>)relocation (?:truncated|overflow)")),
)
_STRING = re.compile(r"std::basic_string<char, std::char_traits<char>, std::allocator<char> ?> ?")
_ABSOLUTE = re.compile(r"(?<![\w.'\"<>)\]])/(?:[^\s/:'\"]+/)+")


@dataclass(frozen=True)
class Diagnostic:
    """One error. `file` is the student's, or empty if none of theirs is named."""

    file: str
    line: int
    text: str
    linking: bool = False
    column: int = field(default=0, compare=False)
    """In bytes, from 1. It is 0 if the error lies in a library, and was only traced to `line`."""
    notes: str = field(default="", compare=False)
    """What else the compiler said of it, or the linker's whole line."""

    def source_line(self, files: Mapping[str, str]) -> str:
        """The line that it is about, if any."""
        return "".join(files.get(self.file, "").split("\n")[self.line - 1 : self.line])

    def position(self, text: str) -> int:
        """Where in its file's text it points."""
        lines = text.split("\n")
        before = as_bytes("".join(lines[self.line - 1 : self.line]))[: max(0, self.column - 1)]
        start = sum(len(line) + 1 for line in lines[: self.line - 1])
        return start + len(before.decode(errors="surrogateescape"))

    @property
    def signature(self) -> str:
        """What a link error is about, as `Board::print(int)`."""
        return self.text.partition("'")[2].removesuffix("'")

    @property
    def symbol(self) -> list[str]:
        """The words in the name that a link error is about, as Board and print."""
        name = self.signature.partition("(")[0]
        return re.findall(r"\w+", re.sub(r"(?<=\boperator)\b.*|<.*>", "", name))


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
            column = int(error["column"] or 0) if _own_place(line, files) else 0
            notes = "\n".join(takewhile(lambda text: not _ERROR.match(text), lines[index + 1 :]))
            problems.append(Diagnostic(*place, _tidy(error["text"]), column=column, notes=notes))
            previous = index
    return problems


def link_problems(output: str) -> list[Diagnostic]:
    """The errors of a link, without the names of our object files."""
    problems = (
        Diagnostic("", 0, _tidy(f"{kind} '{found['symbol']}'"), linking=True, notes=line)
        for line in output.splitlines()
        for kind, pattern in _LINK_ERRORS
        if (found := pattern.search(line[: 10 * _LONGEST]))
    )
    return list(dict.fromkeys(problems))


def first_words(output: str) -> str:
    """What to say of a failure that names no error."""
    lines = [line for line in output.splitlines() if line.strip()]
    return _tidy(lines[0]) if lines else "it stopped without a message"


def _own_place(line: str, files: Collection[str]) -> tuple[str, int] | None:
    place = _PLACE.match(line)
    if place and (path := posixpath.normpath(place[1])) in files:
        return path, int(place[2])
    return None


def _tidy(text: str) -> str:
    text = _ABSOLUTE.sub("", text).replace(" ./", " ").replace(RENAMED_SUFFIX, "")
    text = re.sub(r"\[abi:\w+\]|(?<=std::)(?:__cxx11|__1)::", "", text)
    text = _STRING.sub("std::string", text)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}..."
