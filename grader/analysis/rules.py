"""What the name in a source rule means, however a TA spells it. This loads no parser."""

import difflib
import re
from typing import Literal, NamedTuple

from grader.model.results import Region, RuleBreach
from grader.model.settings import SourceRule

CONSTRUCTS = {
    "array": "an array",
    "class": "a class",
    "copy-constructor": "a copy constructor",
    "destructor": "a destructor",
    "global-variable": "a global variable",
    "inheritance": "inheritance",
    "lambda": "a lambda",
    "loop": "a loop",
    "operator-overload": "an overloaded operator",
    "pointer": "a pointer",
    "recursion": "recursion",
    "stl-container": "a container of the standard library",
    "using-namespace": "a using namespace directive",
    "virtual-method": "a class with a virtual method",
}
"""What no single word of a program names, and how a sentence speaks of it."""

_OTHER_SPELLINGS = {
    "classes": "class",
    "container": "stl-container",
    "derived-class": "inheritance",
    "global": "global-variable",
    "global-var": "global-variable",
    "operator-overloading": "operator-overload",
    "overloaded-operator": "operator-overload",
    "recursive": "recursion",
    "recursive-function": "recursion",
    "stl": "stl-container",
    "using-namespace-std": "using-namespace",
    "virtual-function": "virtual-method",
}
_WORD = r"[^\W\d]\w*"
_NAME = re.compile(rf"(?:import\s+)?(?:::|\.)?({_WORD}(?:(?:::|\.){_WORD})*)\s*(?:\(\s*\)|<\s*>)?")
_HEADERS = (
    re.compile(r"(?:#?\s*include\s*)?<\s*([\w./+-]+)\s*>"),
    re.compile(r'(?:#?\s*include\s*)?"([\w./+-]+)"'),
    re.compile(r"([\w./+-]+\.(?:h|hh|hpp))"),
)


class RuleSubject(NamedTuple):
    """What a rule is about. A `name` may turn out to be a keyword, a header or a module too."""

    kind: Literal["construct", "header", "name"]
    text: str
    """A key of `CONSTRUCTS`, or the header or name as it was typed, without what surrounds it."""

    @property
    def phrase(self) -> str:
        """How a sentence speaks of it."""
        if self.kind == "construct":
            return CONSTRUCTS[self.text]
        return f"the header {self.text.lower()}" if self.kind == "header" else f'"{self.text}"'


def check_rule(rule: SourceRule) -> None:
    """Raise ValueError, with a sentence for the TA, unless the rule can be checked."""
    if rule.forbid and rule.require:
        raise ValueError(
            f'A source rule has both forbid = "{rule.forbid}" and require = "{rule.require}". '
            "Write a rule for each."
        )
    rule_subject(rule)


def rule_subject(rule: SourceRule) -> RuleSubject:
    """What the rule forbids or requires. Raises ValueError if that is not clear."""
    written = (rule.forbid or rule.require).strip()
    if not written:
        raise ValueError('A source rule needs a name to forbid or require, such as "goto".')
    hyphenated = re.sub(r"[\s_-]+", "-", written.lower())
    for spelling in (hyphenated, hyphenated.removesuffix("s")):
        if (construct := _OTHER_SPELLINGS.get(spelling, spelling)) in CONSTRUCTS:
            return RuleSubject("construct", construct)
    for pattern in _HEADERS:
        if header := pattern.fullmatch(written.lower()):
            return RuleSubject("header", header[1])
    if name := _NAME.fullmatch(written):
        return RuleSubject("name", name[1])
    raise ValueError(f'The source rule "{written}" is not understood. {_advice(hyphenated)}')


def not_checked(rule: SourceRule, reason: str, *places: Region) -> RuleBreach:
    """Says why it is not known whether a rule is kept."""
    verb = "forbids" if rule.forbid else "requires"
    summary = f"The rule that {verb} {rule_subject(rule).phrase} was not checked: {reason}."
    return RuleBreach(rule.forbid or rule.require, summary, places)


def _advice(hyphenated: str) -> str:
    if close := difflib.get_close_matches(hyphenated, CONSTRUCTS, n=1, cutoff=0.75):
        return f'Did you mean "{close[0]}"?'
    return (
        "Give each rule one header, type, function or keyword, "
        f"or one of these: {', '.join(CONSTRUCTS)}."
    )
