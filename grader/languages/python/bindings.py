"""Where Python code gives a name a value."""

from collections.abc import Iterator

from tree_sitter import Node

from grader.languages.rewrites import fields
from grader.languages.syntax import ParsedFile

_TARGET_FIELDS = {
    **dict.fromkeys(("assignment", "augmented_assignment", "for_statement"), "left"),
    **dict.fromkeys(("function_definition", "class_definition", "named_expression"), "name"),
    "for_in_clause": "left",
    "as_pattern": "alias",
}
_PARAMETER_LISTS = ("parameters", "lambda_parameters")


def bound_names(file: ParsedFile) -> Iterator[tuple[Node, Node]]:
    """Each name that is bound, other than by an import, with the node that binds it."""
    for node in file.find(*_TARGET_FIELDS, *_PARAMETER_LISTS):
        is_parameters = node.type in _PARAMETER_LISTS
        pending = (
            [*node.named_children] if is_parameters else fields(node, _TARGET_FIELDS[node.type])
        )
        while pending:
            target = pending.pop()
            if target.type == "identifier":
                yield target, node
            elif target.type.endswith("parameter"):
                pending += target.named_children[:1]
            elif "pattern" in target.type:
                pending += target.named_children


def declared_global(file: ParsedFile) -> set[tuple[str, Node | None]]:
    """The names of `global` statements, each with its function."""
    return {
        (file.text(name), file.functions.around(node))
        for node in file.find("global_statement")
        for name in node.named_children
    }


def class_of(definition: Node) -> Node | None:
    """The class that a function or an assignment stands directly in."""
    holder = definition.parent
    while holder and holder.type in ("block", "decorated_definition", "expression_statement"):
        holder = holder.parent
    return holder if holder and holder.type == "class_definition" else None


def name_of(definition: Node | None, file: ParsedFile) -> str:
    return file.text(definition and definition.child_by_field_name("name"))
