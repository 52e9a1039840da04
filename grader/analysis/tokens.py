"""Reducing a syntax tree to the tokens that a disguise leaves alone.

Comments, brackets, types, bare declarations and required messages go. Spellings that mean the
same (`for` and `while`, `a > b` and `b < a`, `i++` and `i += 1`) come out the same.
"""

from collections.abc import Set

from tree_sitter import Node

from grader.analysis.fingerprints import CodePassage, CodeToken
from grader.analysis.messages import RequiredTexts
from grader.languages.syntax import END_OF_PASSAGE, ParsedFile, first_line


def passages(
    file: ParsedFile, messages: RequiredTexts, dead: Set[Node] = frozenset()
) -> list[CodePassage]:
    """The file's tokens, cut at each function so that the functions' order does not matter."""
    found: list[CodePassage] = [[]]
    stack: list[Node | str] = [file.root]
    grammar = file.grammar
    line = 1
    while stack:
        part = stack.pop()
        if isinstance(part, str):
            if part == END_OF_PASSAGE:
                found.append([])
            else:
                found[-1].append(CodeToken(part, line))
        elif (kind := part.type) in grammar.silent or part in dead:
            continue
        elif part.child_count and kind not in grammar.strings and kind not in grammar.characters:
            rewrite = grammar.rewrites.get(kind)
            stack += reversed(rewrite(part, file) if rewrite else part.children)
        elif text := _spelling(part, file, messages):
            # Rewriting moves tokens about, but a passage's lines must not run backwards.
            line = max(line, first_line(part))
            found[-1].append(CodeToken(text, line, kind in grammar.names, kind in grammar.literals))
    return [passage for passage in found if passage]


def _spelling(leaf: Node, file: ParsedFile, messages: RequiredTexts) -> str:
    text = file.text(leaf)
    if leaf.type in file.grammar.strings:
        return "" if messages.include(text.lstrip(file.grammar.string_prefixes)) else '"'
    if text in file.grammar.silent_words:
        return ""
    return file.grammar.synonyms.get(text, text)
