"""Source code as HTML, with a class from code.css on comments, strings, numbers and keywords."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from html import escape
from itertools import groupby

from pygments.lexer import Lexer, include
from pygments.lexers import get_lexer_by_name
from pygments.lexers.c_cpp import CppLexer
from pygments.token import Comment, Keyword, Number, Operator, Punctuation, String

# The first that fits applies. Other tokens get no markup, which keeps pages small.
_CLASSES = (
    (Comment.Preproc, "k"),
    (Comment.PreprocFile, "s"),
    (Comment, "c"),
    (String, "s"),
    (Number, "n"),
    (Keyword, "k"),
    (Operator.Word, "k"),
)


class _CppStatementLexer(CppLexer):
    """Pygments' search for function definitions takes cubic time on code without semicolons."""

    tokens = {  # noqa: RUF012
        "root": [
            # Half of all tokens are these, which would otherwise be tried last, one by one.
            (r"(?<=\S)[ ;{}(),\[\]=<>!&|+*%?~^]+", Punctuation),
            include("whitespace"),
            include("statements"),
            (r"[;{}]", Punctuation),
        ]
    }


@lru_cache(maxsize=256)
def highlight(text: str, language: str) -> Sequence[str]:
    """The HTML of each line, kept for a file's other pages. A language's id is Pygments' name."""
    pieces = []
    for css_class, tokens in groupby(_classified(text, language), key=lambda token: token[0]):
        lines = escape("".join(value for _, value in tokens), quote=False).split("\n")
        if css_class:
            lines = [line and f'<i class="{css_class}">{line}</i>' for line in lines]
        pieces.append("\n".join(lines))
    return "".join(pieces).split("\n")[:-1]


def _classified(text: str, language: str) -> Iterator[tuple[str, str]]:
    for _, kind, value in _lexer(language).get_tokens_unprocessed(text + "\n"):
        yield _css_class(kind), value


@cache
def _css_class(kind: tuple[str, ...]) -> str:
    return next((css_class for parent, css_class in _CLASSES if kind[: len(parent)] == parent), "")


@cache
def _lexer(language: str) -> Lexer:
    if language == "cpp":
        return _CppStatementLexer()  # type: ignore[no-untyped-call]
    return get_lexer_by_name(language)
