"""Reducing a syntax tree to the tokens that a disguise leaves alone.

Comments, brackets, types, bare declarations and required messages go. Spellings that mean the
same (`for` and `while`, `a > b` and `b < a`, `i++` and `i += 1`) come out the same.
"""

from tree_sitter import Node

from grader.analysis.fingerprints import CodePassage, CodeToken
from grader.analysis.messages import Messages
from grader.languages.syntax import END_OF_PASSAGE, ParsedFile, first_line

_BLANK_CHARACTERS = {"' '", r"'\n'", r"'\t'"}
_SILENT_NAMES = {"std", "cout", "endl", "flush", "print", "printf", "puts", "this", "self"}
_PUNCTUATION = {"(", ")", "{", "}", "]", ";", ",", ":", "::", "<<", "&", "comment"}
_SYNONYMS = {"and": "&&", "or": "||", "not": "!", "->": ".", "class": "struct"}


def passages(file: ParsedFile, messages: Messages) -> list[CodePassage]:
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
        elif (kind := part.type) in _PUNCTUATION or kind in grammar.silent:
            continue
        elif part.child_count and kind not in grammar.strings and kind not in grammar.characters:
            rewrite = grammar.rewrites.get(kind)
            stack += reversed(rewrite(part, file) if rewrite else part.children)
        elif text := _spelling(part, file, messages):
            # Rewriting moves tokens about, but a passage's lines must not run backwards.
            line = max(line, first_line(part))
            found[-1].append(CodeToken(text, line, is_name=kind in grammar.names))
    return [passage for passage in found if passage]


def _spelling(leaf: Node, file: ParsedFile, messages: Messages) -> str:
    text = file.text(leaf)
    if leaf.type in file.grammar.strings:
        return "" if messages.include(text.lstrip("fruFRUL")) else '"'
    if text in _SILENT_NAMES or text in _BLANK_CHARACTERS:
        return ""
    return _SYNONYMS.get(text, text)
