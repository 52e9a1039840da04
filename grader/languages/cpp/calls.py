"""Which of a student's C++ functions call which, as far as names and declared types tell."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from grader.languages.constructs import CallEdge, Use, recursive_calls, use_at
from grader.languages.cpp.declarators import (
    PARAMETERS,
    declared_name,
    function_name,
    qualified_name,
    signature,
)
from grader.languages.rewrites import fields
from grader.languages.syntax import ParsedFile, within

_OFTEN_OVERLOADED = {"abs", "getline", "isdigit", "max", "min", "swap", "to_string", "tolower"}
"""A student's function of such a name tends to call the library's."""


class _Callable(NamedTuple):
    file: ParsedFile
    node: Node
    owner: str
    name: str
    parameters: Node | None


def recursion(own: Sequence[ParsedFile], course: Sequence[ParsedFile]) -> list[Use]:
    return recursive_calls(list(_CallGraph(own, course).edges()))


class _CallGraph:
    def __init__(self, own: Sequence[ParsedFile], course: Sequence[ParsedFile]) -> None:
        self._named = defaultdict(list)
        for file in own:
            for function in _callables(file):
                self._named[function.name].append(function)
        self._types: dict[tuple[str, Node | None], set[str]] = defaultdict(set)
        """By a variable's name and function, or by a member's name."""
        self._optional: dict[str, int] = defaultdict(int)
        """The most parameters with a default that any prototype of a name has."""
        for file in (*own, *course):
            self._read_declarations(file)

    def _read_declarations(self, file: ParsedFile) -> None:
        for node in file.find("declaration", "field_declaration", *PARAMETERS):
            function = file.functions.around(node)
            if node.type in PARAMETERS and not function:
                continue
            kind = qualified_name(node.child_by_field_name("type"), file).name
            for declarator in fields(node, "declarator"):
                name = file.text(declared_name(declarator))
                self._types[name, function].add(kind)
                optional = _count(signature(declarator), "optional_parameter_declaration")
                self._optional[name] = max(self._optional[name], optional)

    def edges(self) -> Iterator[CallEdge]:
        for caller in [function for named in self._named.values() for function in named]:
            for call in within(caller.node, "call_expression"):
                callees, is_sure = self._callees(call, caller)
                use = use_at(caller.file, call, accuses=is_sure and len(callees) == 1)
                yield from (CallEdge(caller.node, callee.node, use) for callee in callees)

    def _callees(self, call: Node, caller: _Callable) -> tuple[list[_Callable], bool]:
        """The functions that a call may mean, and whether it surely means one of them."""
        target = call.child_by_field_name("function")
        member = target and target.child_by_field_name("field")
        scope, name = qualified_name(member or target, caller.file)
        arguments = call.child_by_field_name("arguments")
        count = sum(not node.is_extra for node in arguments.named_children) if arguments else 0
        fitting = [each for each in self._named.get(name, ()) if self._takes(each, count)]
        if scope:
            return [each for each in fitting if each.owner == scope], True
        if target and member:
            types = self._types_of(target.child_by_field_name("argument"), caller)
            if types and "auto" not in types:
                return [each for each in fitting if each.owner in types], len(types) == 1
            return [each for each in fitting if each.owner], False
        is_global = caller.file.text(target).startswith("::")
        siblings = [each for each in fitting if each.owner == caller.owner and not is_global]
        free = [each for each in fitting if not each.owner]
        return siblings or free, name not in _OFTEN_OVERLOADED

    def _takes(self, function: _Callable, count: int) -> bool:
        if function.parameters is None:
            return True
        most = _count(function.parameters, *PARAMETERS)
        if function.file.text(function.parameters).strip("( )") == "void":
            most = 0
        optional = _count(function.parameters, "optional_parameter_declaration")
        return most - max(optional, self._optional[function.name]) <= count <= most

    def _types_of(self, receiver: Node | None, caller: _Callable) -> set[str]:
        if receiver is None:
            return set()
        if receiver.type == "this":
            return {caller.owner}
        member = receiver.child_by_field_name("field")
        name = caller.file.text(member or receiver)
        local = set() if member else self._types[name, caller.file.functions.around(receiver)]
        return local or self._types[name, None]


def _callables(file: ParsedFile) -> Iterator[_Callable]:
    for node in file.find("function_definition"):
        owner, name = function_name(node, file)
        # A constructor is not called by name, and a damaged body may run on into the next.
        if owner != name and not node.has_error:
            parameters = signature(node.child_by_field_name("declarator"))
            yield _Callable(file, node, owner, name, parameters)
    for node in file.find("lambda_expression"):
        if node.parent and node.parent.type == "init_declarator":
            yield _Callable(file, node, "", file.text(declared_name(node.parent)), None)


def _count(parameters: Node | None, *kinds: str) -> int:
    return sum(node.type in kinds for node in parameters.named_children) if parameters else 0
