"""The constructs of C++ that no single word gives away."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from tree_sitter import Node

from grader.languages.constructs import Use, UseFinder, use_at
from grader.languages.cpp.calls import recursion
from grader.languages.cpp.declarators import (
    CLASSES,
    PARAMETERS,
    declared_name,
    function_name,
    is_operator,
    layers,
    qualified_name,
    signature,
)
from grader.languages.rewrites import fields
from grader.languages.syntax import ParsedFile, within

_FUNCTIONS = ("function_definition", "declaration", "field_declaration")
_OUTSIDE_FUNCTIONS = ("namespace_definition", "declaration_list", "linkage_", "preproc_")


def _global_variables(finder: UseFinder) -> Iterator[Use]:
    declarations = [(file, node) for file in finder.own for node in _top_declarations(file)]
    values = {
        file.text(declared_name(declarator))
        for file, node in declarations
        for declarator in fields(node, "declarator")
    } | {file.text(macro.children[1]) for file, macro in finder.nodes("preproc_def")}
    for file, node in declarations:
        specifiers = set(map(file.text, node.children))
        if specifiers & {"const", "constexpr"}:
            continue
        for declarator in fields(node, "declarator"):
            is_elsewhere = "extern" in specifiers and declarator.type != "init_declarator"
            if not is_elsewhere and _is_variable(declarator, file, values):
                # After a stray brace, local variables seem to be global.
                yield use_at(file, declarator, accuses=not file.root.has_error)


def _top_declarations(file: ParsedFile) -> Iterator[Node]:
    pending = list(file.root.named_children)
    while pending:
        node = pending.pop()
        if node.type == "declaration":
            yield node
        elif node.type.startswith(_OUTSIDE_FUNCTIONS):
            pending += node.named_children


def _is_variable(declarator: Node, file: ParsedFile, values: set[str]) -> bool:
    name = declared_name(declarator)
    is_constant_pointer = any(
        file.text(child) == "const" for part in layers(declarator) for child in part.children
    )
    # A qualified name is a class's static member.
    if name is None or name.type != "identifier" or is_constant_pointer:
        return False
    if parameters := signature(declarator):
        # To the parser, `vector<int> cells(SIZE);` declares a function.
        return any(file.text(parameter) in values for parameter in parameters.named_children)
    return True


def _classes(finder: UseFinder) -> Iterator[Use]:
    """A struct with methods is class enough for a rule that requires one, but breaks no ban."""
    for file, node in finder.nodes(*CLASSES):
        if body := node.child_by_field_name("body"):
            if node.type == "class_specifier":
                yield use_at(file, node)
            elif within(body, "function_declarator"):
                yield use_at(file, node, accuses=False)
    # The class itself may be declared in a provided header.
    for file, node in finder.nodes("function_definition"):
        if function_name(node, file).scope:
            yield use_at(file, node, accuses=False)


def _virtual_methods(finder: UseFinder) -> Iterator[Use]:
    for file, node in finder.nodes(*_FUNCTIONS):
        parts = [node, *layers(node.child_by_field_name("declarator"))]
        if any(c.type in ("virtual", "virtual_specifier") for p in parts for c in p.children):
            yield use_at(file, node)


def _special(is_meant: Callable[[ParsedFile, Node], bool]) -> Callable[[UseFinder], list[Use]]:
    """A search for the functions of some kind that have a body."""
    return lambda finder: [
        use_at(file, node)
        for file, node in finder.nodes("function_definition")
        if node.child_by_field_name("body") and is_meant(file, node)
    ]


def _is_copy_constructor(file: ParsedFile, function: Node) -> bool:
    owner, name = function_name(function, file)
    parameters = signature(function.child_by_field_name("declarator"))
    if owner != name or parameters is None:
        return False
    given = [node for node in parameters.named_children if node.type in PARAMETERS]
    if not given or any(node.type == "parameter_declaration" for node in given[1:]):
        return False
    declarator = given[0].child_by_field_name("declarator")
    is_reference = any(part.children[0].type == "&" for part in layers(declarator) if part.children)
    kind = qualified_name(given[0].child_by_field_name("type"), file)
    return is_reference and kind.name == owner


def _outside_mains_parameters(finder: UseFinder, *kinds: str) -> Iterator[Use]:
    """`char *argv[]` is not the student's choice."""
    for file, node in finder.nodes(*kinds):
        function = file.functions.around(node)
        is_main = function and function_name(function, file).name == file.grammar.entry_point
        body = function and function.child_by_field_name("body")
        if not (is_main and body and node.start_byte < body.start_byte):
            yield use_at(file, node)


def _using_namespace(finder: UseFinder) -> Iterator[Use]:
    for file, node in finder.nodes("using_declaration"):
        if any(child.type == "namespace" for child in node.children):
            yield use_at(file, node)


IN_THE_TREE: Mapping[str, Callable[[UseFinder], Iterable[Use]]] = {
    "array": lambda finder: _outside_mains_parameters(finder, "array_declarator", "new_declarator"),
    "class": _classes,
    "copy-constructor": _special(_is_copy_constructor),
    "destructor": _special(lambda file, node: function_name(node, file).name.startswith("~")),
    "global-variable": _global_variables,
    "inheritance": lambda finder: finder.every("base_class_clause"),
    "lambda": lambda finder: finder.every("lambda_expression"),
    "operator-overload": _special(lambda file, node: is_operator(function_name(node, file).name)),
    "pointer": lambda finder: _outside_mains_parameters(finder, "pointer_declarator"),
    "recursion": lambda finder: recursion(finder.own, finder.course),
    "using-namespace": _using_namespace,
    "virtual-method": _virtual_methods,
}
