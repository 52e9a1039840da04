"""What a program's text tells of the machine that it was written on."""

import re
from collections.abc import Iterable, Sequence

from grader.build.code_pages import Literals
from grader.languages.cpp.source import NOT_CODE, code_only

_UNDECODED = re.compile("[\udc80-\udcff]")
_DROP = r"(?:\bcin\s*\.\s*sync\s*\(\s*\)|\b(?:fflush|rewind)\s*\(\s*stdin\s*\))\s*;"
_ASIDE = r"(?:std::)?(?:cin\s*\.\s*clear|cout|printf|puts)\b[^;]*;"
_SKIP = r"(?:std::)?(?:cin\s*\.\s*(?:ignore\b|get\s*\(\s*\)\s*;)|getchar\s*\(\s*\)\s*;)"
_SKIP_LOOP = r"while\s*\([^;{]*\b(?:getchar|get)\s*\(\s*\)[^;{]*!="
_DROP_AND_SKIP = re.compile(rf"{_DROP}(?:\s*{_ASIDE})*\s*(?:{_SKIP}|{_SKIP_LOOP})")


def encoding_of_literals(texts: Iterable[str]) -> Literals:
    """Comments have no say, nor have wide literals, and strings have more than characters."""
    literals = [
        match[0]
        for text in texts
        if not text.isascii()
        for match in NOT_CODE.finditer(text)
        if not (match["comment"] or match[0].isascii())
        if not text.endswith(("L", "u", "U"), 0, match.start())
    ]
    deciding = [literal for literal in literals if not literal.startswith("'")] or literals
    if not deciding:
        return "ascii"
    in_code_page = sum(bool(_UNDECODED.search(literal)) for literal in deciding)
    return "cp1254" if 2 * in_code_page >= len(deciding) else "utf-8"


def skips_input_itself(texts: Sequence[str]) -> bool:
    """Whether each `cin.sync()` or `fflush(stdin)` is followed by code that skips the line's end.

    Such a program was tried where those calls do nothing, and would otherwise lose a second line.
    """
    codes = [code_only(text) for text in texts]
    drops = sum(len(re.findall(_DROP, code)) for code in codes)
    return drops > 0 and drops == sum(len(_DROP_AND_SKIP.findall(code)) for code in codes)
