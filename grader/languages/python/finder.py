"""Finding imports, keywords, builtins and constructs in Python."""

import builtins
import keyword
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property

from tree_sitter import Node

from grader import filenames
from grader.languages.constructs import CallEdge, Use, UseFinder, recursive_calls, use_at
from grader.languages.python.bindings import bound_names, class_of, declared_global, name_of
from grader.languages.rewrites import fields
from grader.languages.syntax import Outermost, ParsedFile, within

STANDARD_NAMES = frozenset(name.casefold() for name in (*keyword.kwlist, *dir(builtins)))
_IMPORTS = ("import_statement", "import_from_statement")
_DISPLAYS = {
    "dict": ("dictionary", "dictionary_comprehension"),
    "list": ("list", "list_comprehension"),
    "set": ("set", "set_comprehension"),
    "tuple": ("tuple",),
}
_CHANGEABLE = (*_DISPLAYS["dict"], *_DISPLAYS["list"], *_DISPLAYS["set"], "call")
_OPERATORS = {
    f"__{side}{name}__"
    for side in ("", "r", "i")
    for name in (
        *("add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "pow", "neg", "invert"),
        *("and", "or", "xor", "lshift", "rshift", "eq", "ne", "lt", "le", "gt", "ge"),
        *("getitem", "setitem", "contains", "call"),
    )
}


class PythonFinder(UseFinder):
    def construct(self, key: str) -> Iterable[Use] | None:
        searches: Mapping[str, Callable[[], Iterable[Use]]] = {
            "class": lambda: self.every("class_definition"),
            "destructor": lambda: self._methods({"__del__"}),
            "global-variable": self._global_variables,
            "inheritance": self._inheritance,
            "lambda": lambda: self.every("lambda"),
            "loop": lambda: self.every("for_statement", "while_statement", "for_in_clause"),
            "operator-overload": lambda: self._methods(_OPERATORS),
            "recursion": lambda: recursive_calls(list(self._calls())),
        }
        return searches[key]() if key in searches else None

    def name(self, written: str) -> list[Use] | None:
        if "::" in written:
            return None
        word = written.casefold()
        if keyword.iskeyword(word):
            return [use for file in self.own for use in _keywords(word, file)]
        uses = self.every(*_DISPLAYS.get(word, ()))
        for file in self.own:
            paths = self._outside_names(file)
            uses += [use_at(file, node) for node, path in paths if f".{word}." in f".{path}."]
        if written not in STANDARD_NAMES:
            uses += [
                use_at(file, node, accuses=False)
                for file, node in self.nodes("function_definition", "class_definition")
                if name_of(node, file).casefold() == word
            ]
        return uses

    def _outside_names(self, file: ParsedFile) -> Iterator[tuple[Node, str]]:
        """Each use of what the student did not define, with its dotted name in lower case."""
        own_modules = {filenames.stem(each.path) for each in self.own}
        imported = {}
        for node, alias, path in _imports(file):
            is_own = path.startswith(".") or not own_modules.isdisjoint(
                path.split(".")[:-1] or [path]
            )
            imported[alias] = None if is_own else path
            if not is_own:
                yield node, path.casefold()
        starred = [path for _, alias, path in _imports(file) if alias == "*" and imported[alias]]
        bindings = list(bound_names(file))
        targets = {name for name, _ in bindings}
        visible = {
            (file.text(name), _scope(name, node, file))
            for name, node in bindings
            if not class_of(node)
        }
        for node in _read_names(file):
            text = file.text(node)
            if node in targets or visible & {(text, None), (text, file.functions.around(node))}:
                continue
            origins = [imported.get(text, text)]
            if text not in imported and text not in vars(builtins):
                if text in self._defined:
                    continue
                origins += [path.replace("*", text) for path in starred]
            yield from ((node, _dotted(o, node, file)) for o in origins if o)
        for call in file.find("call"):
            for method in (m for f in fields(call, "function") for m in fields(f, "attribute")):
                if file.text(method) not in self._defined:
                    yield method, file.text(method).casefold()

    @cached_property
    def _defined(self) -> set[str]:
        return {file.text(name) for file in self.own for name, _ in bound_names(file)}

    def _methods(self, names: set[str]) -> list[Use]:
        functions = self.nodes("function_definition")
        return [use_at(file, node) for file, node in functions if name_of(node, file) in names]

    def _inheritance(self) -> Iterator[Use]:
        for file, node in self.nodes("class_definition"):
            bases = [base for each in fields(node, "superclasses") for base in each.named_children]
            if any(b.type != "keyword_argument" and file.text(b) != "object" for b in bases):
                yield use_at(file, node)

    def _global_variables(self) -> Iterator[Use]:
        """A script's variables are all at the top level. Those count that a function uses."""
        yield from self.every("global_statement")
        for file in self.own:
            bindings = [(n, node, _scope(n, node, file)) for n, node in bound_names(file)]
            times_bound = Counter((file.text(name), scope) for name, _, scope in bindings)
            read = {(file.text(node), file.functions.around(node)) for node in _read_names(file)}
            shared = {name for name, scope in read if scope and not times_bound[name, scope]}
            shared |= {name for name, _ in declared_global(file)}
            for name, node, scope in bindings:
                text = file.text(name)
                if scope or node.type != "assignment" or class_of(node) or text not in shared:
                    continue
                is_changeable = any(within(each, *_CHANGEABLE) for each in fields(node, "right"))
                if not text[0].isupper() and (is_changeable or times_bound[text, None] > 1):
                    yield use_at(file, node, accuses=not file.root.has_error)

    def _calls(self) -> Iterator[CallEdge]:
        named = defaultdict(list)
        for file, node in self.nodes("function_definition"):
            named[name_of(node, file)].append((node, name_of(class_of(node), file)))
        for file, caller in self.nodes("function_definition"):
            own_class = name_of(class_of(caller), file)
            for call in within(caller, "call"):
                called = file.text(call.child_by_field_name("function"))
                receiver, _, name = called.rpartition(".")
                owner = own_class if receiver in ("self", "cls") else receiver
                callees = [node for node, its_class in named[name] if its_class == owner]
                use = use_at(file, call, accuses=len(callees) == 1 and not caller.has_error)
                if not callees and receiver not in ("", "super()"):
                    callees = [node for node, its_class in named[name] if its_class]
                yield from (CallEdge(caller, callee, use) for callee in callees)


def _scope(name: Node, binding: Node, file: ParsedFile) -> Node | None:
    function = file.functions.around(name)
    return None if function == binding else function


def _read_names(file: ParsedFile) -> Iterator[Node]:
    """The names outside imports that are not attributes or the labels of arguments."""
    imports = Outermost(file.find(*_IMPORTS))
    labels = {node.children[-1] for node in file.find("attribute")}
    labels |= {node.children[0] for node in file.find("keyword_argument")}
    return (n for n in file.find("identifier") if n not in labels and not imports.around(n))


def _imports(file: ParsedFile) -> Iterator[tuple[Node, str, str]]:
    """Each import, the name that it is used by, and the dotted name that this stands for."""
    for node in file.find(*_IMPORTS):
        module = file.text(node.child_by_field_name("module_name"))
        for each in fields(node, "name") + within(node, "wildcard_import"):
            name = file.text(each.child_by_field_name("name") or each)
            alias = file.text(each.child_by_field_name("alias")) or name
            yield each, alias, f"{module}.{name}" if module else name


def _dotted(origin: str, node: Node, file: ParsedFile) -> str:
    """`np` in `np.linalg.inv` gives `numpy.linalg.inv`."""
    while origin not in vars(builtins) and node.parent and node.parent.type == "attribute":
        node = node.parent
        origin += f".{file.text(node.children[-1])}"
    return origin.casefold()


def _keywords(word: str, file: ParsedFile) -> Iterator[Use]:
    pending = [file.root]
    while pending:
        node = pending.pop()
        pending += node.children
        if node.type == word and not node.is_named:
            yield use_at(file, node)
