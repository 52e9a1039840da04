"""Whether the code is commented, beyond its opening comment."""

import bisect
from collections.abc import Sequence

from tree_sitter import Node

from grader.analysis.style.note import Place, counted, fault_note
from grader.languages.syntax import ParsedFile, first_line, last_line
from grader.model.results import StyleNote

LINES_PER_COMMENT = 50
_SHORT_FUNCTION = 10


def comments_note(files: Sequence[ParsedFile]) -> StyleNote:
    count = length = 0
    bare = []
    for file in files:
        lines = [last_line(comment) for comment in _explanations(file)]
        count += len(lines)
        length += sum(1 for line in file.lines if line.strip(b" \t" + file.grammar.block_marks))
        bare += [
            Place(file.path, first_line(function))
            for function in file.find(*file.grammar.functions)
            if _lacks_comment(function, lines)
        ]
    summary = f"The code has {counted(count, 'comment')} in {counted(length, 'line')}."
    if count >= max(length // LINES_PER_COMMENT, 1):
        return StyleNote("comments", True, summary)
    return fault_note("comments", f"{summary} Say what each function and each step is for.", bare)


def _explanations(file: ParsedFile) -> list[Node]:
    """Comments with words, but not the header, disabled code or the tips an IDE appends."""
    parts = [node for node in file.root.named_children if not node.is_extra or node.is_error]
    code = [node for node in parts if node.type not in file.grammar.preamble]
    if not code:
        return []
    found = []
    for comment in file.grammar.comments(file):
        text = file.text(comment).removesuffix(file.grammar.comment_closer).rstrip()
        among_code = comment.start_byte > parts[0].start_byte and first_line(comment) <= last_line(
            code[-1]
        )
        if (
            among_code
            and any(map(str.isalpha, text))
            and not text.endswith(file.grammar.code_endings)
        ):
            found.append(comment)
    return found


def _lacks_comment(function: Node, comment_lines: list[int]) -> bool:
    first, last = first_line(function), last_line(function)
    within = bisect.bisect(comment_lines, last) - bisect.bisect_left(comment_lines, first - 2)
    return last - first >= _SHORT_FUNCTION and not within
