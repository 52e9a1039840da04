"""A vector of vectors, however its type is spelt."""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from grader.languages.cpp.declarators import declared_name
from grader.languages.syntax import MOST_NOTE_LINES, ParsedFile, first_line, parse
from grader.model.results import StyleNote

_USES = (
    *("declaration", "field_declaration", "parameter_declaration", "function_definition"),
    *("new_expression", "compound_literal_expression", "call_expression"),
)
_INNER_FIELD = {"qualified_identifier": "name", "type_descriptor": "type"}
_MOST_STEPS = 20


def nested_vector_note(files: Sequence[ParsedFile]) -> StyleNote:
    aliases = {name: (source, kind) for file in files for name, source, kind in _aliases(file)}
    for file in files:
        lines = {first_line(use) for use in file.find(*_USES) if _is_nested(file, use, aliases)}
        if lines:
            shown = tuple(sorted(lines)[:MOST_NOTE_LINES])
            return StyleNote(
                "nested-vector", True, "A vector of vectors is used.", file.path, shown
            )
    summary = "No vector of vectors was found, and the assignment asks for one."
    return StyleNote("nested-vector", False, summary)


def _aliases(file: ParsedFile) -> Iterator[tuple[str, ParsedFile, Node | None]]:
    for node in file.find("type_definition", "alias_declaration"):
        for name in node.children_by_field_name("declarator") + node.children_by_field_name("name"):
            yield file.text(declared_name(name)), file, node.child_by_field_name("type")
    for node in file.find("preproc_def"):
        # The grammar leaves a macro's text unparsed.
        value = file.text(node.child_by_field_name("value"))
        if "<" in value or "vector" in value:
            macro = parse(file.path, file.grammar, f"typedef {value}\nmacro;".encode())
            for typedef in macro.find("type_definition")[:1]:
                alias = file.text(node.child_by_field_name("name"))
                yield alias, macro, typedef.child_by_field_name("type")


def _is_nested(
    file: ParsedFile, use: Node, aliases: dict[str, tuple[ParsedFile, Node | None]]
) -> bool:
    """Follow a type inwards, through aliases, until it has been a vector twice."""
    node = use.child_by_field_name("type") or use.child_by_field_name("function")
    vectors = 0
    argument: tuple[ParsedFile, Node | None] = (file, None)
    for _ in range(_MOST_STEPS):
        if node is None:
            break
        if node.type in _INNER_FIELD:
            node = node.child_by_field_name(_INNER_FIELD[node.type])
            continue
        arguments = node.child_by_field_name("arguments") if "template" in node.type else None
        if not arguments and node.child_count:
            break
        name = file.text(node.child_by_field_name("name") or node)
        inner = next(iter(arguments.named_children), None) if arguments else None
        if name == "vector":
            vectors += 1
            # In `vector board(rows, vector<int>(columns))` the compiler works out the type.
            if vectors == 2 or (inner is None and "vector" in file.text(use).partition("(")[2]):
                return True
            node = inner
        elif name in aliases:
            argument = (file, inner) if inner else argument
            file, node = aliases[name]
        else:
            # This may be the parameter of an alias template.
            (file, node), argument = argument, (file, None)
    return False
