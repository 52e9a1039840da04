"""Reading C++ declarators."""

from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from grader.languages.syntax import ParsedFile

CLASSES = ("class_specifier", "struct_specifier")
PARAMETERS = ("parameter_declaration", "optional_parameter_declaration")


class QualifiedName(NamedTuple):
    """`List<T>::add` has the scope `List` and the name `add`."""

    scope: str
    name: str


def layers(declarator: Node | None) -> Iterator[Node]:
    """A declarator such as `*rows[3] = {}` from the outside in. Its name comes last."""
    while declarator is not None:
        yield declarator
        if not declarator.type.endswith("declarator"):
            return
        inner = declarator.child_by_field_name("declarator")
        declarator = inner or next(iter(declarator.named_children), None)


def declared_name(declarator: Node | None) -> Node | None:
    """The name inside a declarator."""
    parts = list(layers(declarator))
    return parts[-1] if parts and not parts[-1].type.endswith("declarator") else None


def signature(declarator: Node | None) -> Node | None:
    """The parameter list, if it declares a function and not, say, a pointer to one."""
    parts = list(layers(declarator))
    return parts[-2].child_by_field_name("parameters") if len(parts) > 1 else None


def qualified_name(node: Node | None, file: ParsedFile) -> QualifiedName:
    """A name and its innermost scope, both without template arguments."""
    scope = None
    while node is not None and node.type == "qualified_identifier":
        scope, node = node.child_by_field_name("scope"), node.child_by_field_name("name")
    return QualifiedName(_bare(scope, file), _bare(node, file))


def _bare(node: Node | None, file: ParsedFile) -> str:
    return file.text(node and (node.child_by_field_name("name") or node))


def function_name(declaration: Node, file: ParsedFile) -> QualifiedName:
    """A function's name. A method's scope is its class, wherever it is defined."""
    found = qualified_name(declared_name(declaration.child_by_field_name("declarator")), file)
    holder = declaration.parent
    while holder and holder.type.startswith(("template", "preproc", "field_declaration_list")):
        holder = holder.parent
    if holder and holder.type in CLASSES:
        return found._replace(scope=qualified_name(holder.child_by_field_name("name"), file).name)
    return found


def is_operator(name: str) -> bool:
    return name.startswith("operator") and not name.isidentifier()
