"""Finding headers, keywords and library names in C++, also behind the names given to them."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from tree_sitter import Node

from grader.languages.constructs import Use, UseFinder, use_at
from grader.languages.cpp.constructs import IN_THE_TREE
from grader.languages.cpp.declarators import function_name
from grader.languages.cpp.scopes import MACROS, DeclaredNames, WordUse, alias_names, words_of
from grader.languages.cpp.standard import (
    C_HEADERS,
    CONTAINERS,
    DECLARED_IN,
    KEYWORDS,
    KNOWN_BY_STEM,
    STANDARD_NAMES,
    TEMPLATES,
    TYPES,
)
from grader.languages.syntax import Outermost, ParsedFile

_CONSTRUCT_WORDS = {"array": {"array"}, "loop": {"for", "while"}, "stl-container": CONTAINERS}
_ALIASES = ("type_definition", "alias_declaration", *MACROS)


class CppFinder(UseFinder):
    def __init__(self, own: Sequence[ParsedFile], course: Sequence[ParsedFile]) -> None:
        super().__init__(own, course)
        self._files = [*own, *course]

    def construct(self, key: str) -> list[Use]:
        uses = list(IN_THE_TREE[key](self)) if key in IN_THE_TREE else []
        return uses + self._standard(_CONSTRUCT_WORDS.get(key, ()))

    def header(self, name: str) -> list[Use]:
        return self._includes(name) + self._standard(DECLARED_IN.get(name, ()))

    def name(self, written: str) -> list[Use]:
        *scopes, exact = re.split(r"::|\.", written)
        word = exact.casefold()
        if word not in STANDARD_NAMES and word.removesuffix("s") in KEYWORDS | TYPES:
            word = word.removesuffix("s")
        if word in TYPES:
            # Including its header is enough to break a ban, but is not yet a use.
            uses = [use._replace(satisfies=False) for use in self._includes(word)]
            uses += self._standard(DECLARED_IN.get(word, ()))
        else:
            uses = self.header(f"{word}.h" if word in KNOWN_BY_STEM else word)
        is_in_std = [scope.casefold() for scope in scopes] == ["std"]
        if word in STANDARD_NAMES:
            uses += self._standard([word], members=not is_in_std and word not in TYPES)
        else:
            uses += self._as_uses(w for w in self._words[word] if not self._own_names.covers(w))
        if not is_in_std:
            uses += self._defined(exact)
        return uses

    def _defined(self, exact: str) -> Iterator[Use]:
        """A rule may ask for a class `Stack`, but one called `stack` is not the library's."""
        is_standard = exact.casefold() in STANDARD_NAMES
        for name, file, node in self._own_names.callables:
            is_meant = name.casefold() == exact.casefold()
            if is_standard:
                is_meant = name == exact and exact.istitle()
            if is_meant:
                yield use_at(file, node, accuses=False)

    def _includes(self, name: str) -> list[Use]:
        names = {name}
        for stem in C_HEADERS:
            if name in (both := {f"c{stem}", f"{stem}.h"}):
                names = both
        uses = []
        for file, node in self.nodes("preproc_include"):
            path = file.text(node.child_by_field_name("path")).strip('<>" ').casefold()
            if names & {path, posixpath.basename(path.replace("\\", "/"))}:
                uses.append(use_at(file, node))
        return uses

    def _standard(self, names: Iterable[str], *, members: bool = False) -> list[Use]:
        return self._as_uses(
            word
            for name in names
            for word in self._words[name]
            if word.text == name and self._is_standard(word) and (members or not word.is_member)
        )

    def _is_standard(self, word: WordUse) -> bool:
        if word.text in KEYWORDS:
            return (word.before[1], word.text) not in (("=", "delete"), ("=", "default"))
        if self._own_names.covers(word) or self._course_names.covers(word):
            return False
        # By itself, the word may be a variable that a missing header declares.
        is_spelt_out = word.after == "<" or word.after.isidentifier() or word.before[1] == "::"
        return is_spelt_out or word.text not in TEMPLATES

    def _as_uses(self, words: Iterable[WordUse]) -> list[Use]:
        """The student's lines that have these words, or an alias or `auto` that stands for one."""
        found, pending = set(), list(words)
        while pending:
            word = pending.pop()
            if word in found:
                continue
            alias = self._aliases[word.file].at(word.byte)
            mentions = self._mentions(alias, word.file) if alias else self._deduced(word)
            if mentions or not alias or alias.type not in MACROS:
                found.add(word)
                pending += mentions
        return [Use(word.file, word.line) for word in found if word.file in self.own]

    def _mentions(self, alias: Node, file: ParsedFile) -> list[WordUse]:
        """Where the names that an alias defines are used."""
        return [
            word
            for name in alias_names(alias, file)
            for word in self._words[name.casefold()]
            if word.text == name
            and not word.is_member
            and self._aliases[word.file].at(word.byte) != alias
            and self._is_visible(alias, file, word)
        ]

    @staticmethod
    def _is_visible(alias: Node, file: ParsedFile, word: WordUse) -> bool:
        function = file.functions.around(alias)
        return not function or alias.type in MACROS or function == word.file.functions.at(word.byte)

    def _deduced(self, word: WordUse) -> list[WordUse]:
        """If the word is in a function's return type, the `auto` of each `auto x = function()`."""
        return [
            auto
            for file, declaration in self._returning
            if file is word.file
            and (kind := declaration.child_by_field_name("type"))
            and kind.start_byte <= word.byte < kind.end_byte
            and word.text not in KEYWORDS
            for auto in self._autos[function_name(declaration, file).name]
        ]

    @cached_property
    def _returning(self) -> list[tuple[ParsedFile, Node]]:
        declared = [*self._own_names.callables, *self._course_names.callables]
        return [(file, node) for name, file, node in declared if name in self._autos]

    @cached_property
    def _autos(self) -> defaultdict[str, list[WordUse]]:
        """Each `auto` that takes its type from a call, by the function's name."""
        autos = defaultdict(list)
        for word in self._words["auto"]:
            statement = word.file.data[word.byte : word.byte + 200].decode(errors="replace")
            if call := re.match(
                r"auto[\s&]+\w+\s*=[\s\w.:>-]*?(\w+)\s*\([^;.\[]*\)\s*;", statement
            ):
                autos[call[1]].append(word)
        return autos

    @cached_property
    def _words(self) -> defaultdict[str, list[WordUse]]:
        """By their text in lower case."""
        words = defaultdict(list)
        for file in self._files:
            for word in words_of(file):
                words[word.text.casefold()].append(word)
        return words

    @cached_property
    def _aliases(self) -> dict[ParsedFile, Outermost]:
        # `typedef struct {...} Node;` defines a type of the student's, whatever is in it.
        return {
            file: Outermost([node for node in file.find(*_ALIASES) if not _has_a_body(node)])
            for file in self._files
        }

    @cached_property
    def _own_names(self) -> DeclaredNames:
        return DeclaredNames(self.own)

    @cached_property
    def _course_names(self) -> DeclaredNames:
        return DeclaredNames(self.course)


def _has_a_body(alias: Node) -> bool:
    kind = alias.child_by_field_name("type")
    return bool(kind and kind.child_by_field_name("body"))
