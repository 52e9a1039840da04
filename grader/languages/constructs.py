"""How a language finds what a source rule is about."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from grader.languages.syntax import ParsedFile, first_line


class Use(NamedTuple):
    """A line that has what a rule is about. Any doubt goes the student's way."""

    file: ParsedFile
    line: int
    accuses: bool = True
    """Whether it breaks a rule that forbids."""
    satisfies: bool = True
    """Whether it meets a rule that requires."""


def use_at(file: ParsedFile, node: Node, *, accuses: bool = True) -> Use:
    return Use(file, first_line(node), accuses)


class UseFinder(ABC):
    """Searches a student's files. The course's files only tell what a name means."""

    def __init__(self, own: Sequence[ParsedFile], course: Sequence[ParsedFile]) -> None:
        self.own = own
        self.course = course

    @abstractmethod
    def construct(self, key: str) -> Iterable[Use] | None:
        """The uses of one of `analysis.rules.CONSTRUCTS`. None if the language has none such."""

    def header(self, name: str) -> Iterable[Use] | None:
        """The uses of a header, named in lower case. None if the language has no headers."""
        return None

    @abstractmethod
    def name(self, written: str) -> Iterable[Use] | None:
        """The uses of a keyword or a name in any letter case. None if it is another language's."""

    def nodes(self, *kinds: str) -> Iterator[tuple[ParsedFile, Node]]:
        """The student's nodes of these kinds."""
        return ((file, node) for file in self.own for node in file.find(*kinds))

    def every(self, *kinds: str) -> list[Use]:
        """Each node of these kinds as a use."""
        return [use_at(file, node) for file, node in self.nodes(*kinds)]


class CallEdge(NamedTuple):
    """A call from one of the student's functions to another. Its use accuses if that is sure."""

    caller: Node
    callee: Node
    use: Use


def recursive_calls(calls: Sequence[CallEdge]) -> list[Use]:
    """The calls that lead back to their caller. They accuse only if every step is sure."""
    sure = set(_in_a_cycle([call for call in calls if call.use.accuses]))
    return [call.use._replace(accuses=call in sure) for call in _in_a_cycle(calls)]


def _in_a_cycle(calls: Sequence[CallEdge]) -> list[CallEdge]:
    callees = defaultdict(set)
    for call in calls:
        callees[call.caller].add(call.callee)

    def reached_from(start: Node) -> set[Node]:
        reached, pending = {start}, [start]
        while pending:
            new = callees[pending.pop()] - reached
            reached |= new
            pending += new
        return reached

    reached = {callee: reached_from(callee) for callee in {call.callee for call in calls}}
    return [call for call in calls if call.caller in reached[call.callee]]
