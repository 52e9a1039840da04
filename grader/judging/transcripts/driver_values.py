"""The text that a driver hands to the student's code. It is a case's data, as a file's text is."""

import itertools
import re
from collections.abc import Iterable, Iterator

from grader.model.submission import SourceFile

# A message must not pass for data: a typo in one of its words would then be a wrong value.
_TAKES_MESSAGES = re.compile(
    r"\w*print\w*|f?puts|perror|write\w*|input|format|\w*(error|Error|Exception)|[A-Z_]{2,}"
)
_STRING = "Token.Literal.String"
_OPENING, _CLOSING = ("(", "[", "{"), (")", "]", "}")


def driver_values(drivers: Iterable[SourceFile]) -> bytes:
    """The strings that are arguments or list items, one a line: `Dawn` of `songs.add("Dawn")`."""
    return "\n".join(text for driver in drivers for text in _passed_strings(driver)).encode()


def _passed_strings(driver: SourceFile) -> Iterator[str]:
    code = list(_code(driver))
    own_functions = {text for kind, text in code if kind == "Token.Name.Function"}
    callees, previous = [""], ""
    for kind, text in code:
        if kind == _STRING:
            is_message = callees[-1] in own_functions or _TAKES_MESSAGES.fullmatch(callees[-1])
            if previous in (*_OPENING, ",") and not is_message:
                yield text
        elif text in _OPENING:
            callees.append(previous if text == "(" else "")
        elif text in _CLOSING and len(callees) > 1:
            callees.pop()
        previous = text


def _code(driver: SourceFile) -> Iterator[tuple[str, str]]:
    """The kind and text of each token but comments and spaces. A string is one token."""
    # Only an assignment with a driver should wait for this import.
    from pygments.lexers import get_lexer_by_name

    lexer = get_lexer_by_name("python" if driver.path.endswith(".py") else "cpp")
    found = [(str(kind), text) for kind, text in lexer.get_tokens(driver.text)]
    for is_string, group in itertools.groupby(found, lambda token: token[0].startswith(_STRING)):
        if is_string:
            parts = (" " if kind.endswith("Escape") else text for kind, text in group)
            yield _STRING, "".join(parts).strip("\"'")
        else:
            yield from ((k, text) for k, text in group if text.strip() and "Comment" not in k)
