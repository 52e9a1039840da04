"""What a class template inherits from another, which Visual Studio finds without `this->`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from grader.languages.cpp import trees
from grader.languages.cpp.diagnostics import Diagnostic
from grader.languages.cpp.project import Project
from grader.languages.cpp.source import code_only

if TYPE_CHECKING:
    from tree_sitter import Node

    from grader.languages.syntax import ParsedFile

_DERIVED = re.compile(r"\btemplate\s*<[^;{}]*\b(?:class|struct)\s+\w+\s*:[^;{}]*<")
_CLASSES = ("class_specifier", "struct_specifier")
_TYPES = (*_CLASSES, "enum_specifier")
_DEEPEST = 20
_SEQUENCE = "size empty clear begin end insert erase front back resize push_back pop_back"
_SORTED = "size empty clear begin end insert erase find count"
_CONTAINER_METHODS = {
    "vector": f"{_SEQUENCE} at",
    "deque": f"{_SEQUENCE} at push_front pop_front",
    "list": f"{_SEQUENCE} push_front pop_front",
    "stack": "size empty push pop top",
    "queue": "size empty push pop front back",
    "set": _SORTED,
    "map": _SORTED,
}


class _Member(NamedTuple):
    access: str
    is_type: bool


class _Class(NamedTuple):
    file: "ParsedFile"
    body: "Node"
    access: str
    """That of its first members."""
    bases: Mapping[str, str]
    """Those that are templates: each as it is written, by its bare name."""
    members: Mapping[str, _Member]


def find_inherited(project: Project, problems: Sequence[Diagnostic]) -> Project | None:
    """Declare each inherited member with `using`, on the line that opens the derived class."""
    texts = {path: project.files[path] for path in project.reached()}
    if problems[0].linking or not any(_DERIVED.search(code_only(text)) for text in texts.values()):
        return None
    files = [trees.parsed(path, text) for path, text in texts.items()]
    classes = dict(pair for file in files for pair in _class_templates(file))
    changed = {}
    for file in files:
        insertions = [
            (each.body.start_byte + 1, f"{declarations} {each.access}: ")
            for each in classes.values()
            if each.file is file and (declarations := "".join(_usings(each, classes)))
        ]
        if insertions:
            changed[file.path] = trees.inserting(file, insertions)
    if not changed:
        return None
    detail = "Members that one class template inherits from another were found without `this->`."
    return project.changing(changed).noting("microsoft_extensions", detail)


def _usings(derived: _Class, classes: Mapping[str, _Class]) -> Iterator[str]:
    declared = set(derived.members)
    for base, written in derived.bases.items():
        for name, member in _members_of(base, classes).items():
            if member.access != "private" and name not in declared and name not in classes:
                declared.add(name)
                keyword = "using typename" if member.is_type else "using"
                yield f" {member.access}: {keyword} {written}::{name};"


def _members_of(name: str, classes: Mapping[str, _Class], depth: int = 0) -> dict[str, _Member]:
    if name not in classes or depth > _DEEPEST:
        return dict.fromkeys(_CONTAINER_METHODS.get(name, "").split(), _Member("public", False))
    members: dict[str, _Member] = {}
    for base in classes[name].bases:
        members |= _members_of(base, classes, depth + 1)
    return members | dict(classes[name].members)


def _class_templates(file: "ParsedFile") -> Iterator[tuple[str, _Class]]:
    for node in file.find(*_CLASSES):
        body = node.child_by_field_name("body")
        if body and node.parent and node.parent.type == "template_declaration":
            clauses = [child for child in node.children if child.type == "base_class_clause"]
            written = [" ".join(file.text(b).split()) for c in clauses for b in c.named_children]
            bases = {
                base.partition("<")[0].strip().removeprefix("std::"): base
                for base in written
                if "<" in base
            }
            access = "private" if node.type == "class_specifier" else "public"
            members = dict(_members(file, body, access))
            name = file.text(node.child_by_field_name("name"))
            yield name, _Class(file, body, access, bases, members)


def _is_named_definition(kind: "Node") -> bool:
    return all(kind.child_by_field_name(part) for part in ("name", "body"))


def _members(file: "ParsedFile", body: "Node", access: str) -> Iterator[tuple[str, _Member]]:
    for child in body.named_children:
        node = child.named_children[-1] if child.type == "template_declaration" else child
        kind = node.child_by_field_name("type")
        if node.type == "access_specifier":
            access = file.text(node)
        elif node.type == "using_declaration":
            yield file.text(node).rstrip("; ").rpartition(":")[2], _Member(access, False)
        elif node.type == "alias_declaration":
            yield file.text(node.child_by_field_name("name")), _Member(access, True)
        elif kind and kind.type in _TYPES and _is_named_definition(kind):
            yield file.text(kind.child_by_field_name("name")), _Member(access, True)
        for declarator in node.children_by_field_name("declarator") if kind else ():
            name = re.sub(r"^[\s*&]+|\s*[(\[].*", "", file.text(declarator), flags=re.DOTALL)
            if name.isidentifier() and name != "operator":
                yield name, _Member(access, node.type == "type_definition")
