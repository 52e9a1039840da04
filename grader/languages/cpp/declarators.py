"""Reading C++ declarators."""

from tree_sitter import Node


def declared_name(declarator: Node | None) -> Node | None:
    """The name inside a C++ declarator such as `*rows[3] = {}`."""
    while declarator is not None and declarator.type.endswith("declarator"):
        inner = declarator.child_by_field_name("declarator")
        declarator = inner or next(iter(declarator.named_children), None)
    return declarator
