"""Microsoft's extensions to the language that a change of text mends. No change moves a line."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from grader.languages.cpp.diagnostics import Diagnostic
from grader.languages.cpp.project import Project
from grader.languages.cpp.source import block, code_only, replace_code

_ARGUMENTS = r"<(?:[^<>;{}()]|<(?:[^<>;{}()]|<[^<>;{}()]*>)*>)*>"
_QUALIFIED = rf"(?:\w+::)*\w+\s*(?:{_ARGUMENTS})?(?:::\w+(?:{_ARGUMENTS})?)*::\w+"
_NOT_AFTER_TYPENAME = r"(?<![\w:.])(?<!typename )(?<!class )(?<!struct )"
_AFTER_PARAMETERS = r"\)(?:\s|const|override|sealed|noexcept|throw\s*\(\s*\))*"
_INITIALISED_SCALAR = (
    r"(?<=[;{}])\s*(?:(?:(?:unsigned|long|short|int|char|bool|float|double|size_t)\s+)+"
    r"|\w+\s*\*+\s*)(\w+)(?=\s*=(?:[^;,(){}]|\([^;()]*\))*;)"
)
_CHARACTER_TESTS = "tolower|toupper|isalpha|isalnum|isdigit|isspace|ispunct|islower|isupper"


@dataclass(frozen=True)
class Rewrite:
    """A change that is tried when an error matches `symptom`. `detail` is what the report says."""

    detail: str
    change: Callable[[str], str]
    symptom: str = ""
    scope: Literal["project", "line", "onward"] = "project"
    """What `change` is given: each file, each line in error, or all from an error's column on."""
    shim: str = ""

    def applied(self, project: Project, problems: Sequence[Diagnostic]) -> Project | None:
        """The project with the change made, or None if these errors do not call for it."""
        shown = [p for p in problems if re.search(self.symptom, p.text)]
        if self.scope == "project":
            files = {path: self.change(project.files[path]) for path in project.reached()}
            is_cause = any(p.source_line(files) != p.source_line(project.files) for p in shown)
            # Without a symptom to go by, a line in error must be among those that change.
            files = files if is_cause or (shown and self.symptom) else {}
        else:
            files = {}
            placed = [problem for problem in shown if problem.file]
            for problem in sorted(placed, key=lambda p: (p.line, p.column), reverse=True):
                text = files.get(problem.file, project.files[problem.file])
                files[problem.file] = self._changed_at(problem, text)
        if files.items() <= project.files.items():
            return None
        shims = [f"-includeshims/{self.shim}"] if self.shim else []
        options = tuple(dict.fromkeys((*project.options, *shims)))
        return replace(project.changing(files), options=options)

    def _changed_at(self, problem: Diagnostic, text: str) -> str:
        if self.scope == "onward":
            start = problem.position(text)
            return text[:start] + self.change(text[start:]) if problem.column else text
        lines = text.split("\n")
        changed = map(self.change, lines[problem.line - 1 : problem.line])
        return "\n".join([*lines[: problem.line - 1], *changed, *lines[problem.line :]])


def _replacing(*pairs: tuple[str, str]) -> Callable[[str], str]:
    """A change that replaces each pattern in code. Groups keep the student's own text."""

    def expanded(text: str, template: str, found: re.Match[str]) -> str:
        new = re.sub(r"\\(\d)", lambda group: text[slice(*found.span(int(group[1])))], template)
        return new + "\n" * (found[0].count("\n") - new.count("\n"))

    def change(text: str) -> str:
        for pattern, template in pairs:
            text = replace_code(text, pattern, partial(expanded, text, template))
        return text

    return change


def _without_shadowing(text: str) -> str:
    """Rename the parameters of the template declaration that `text` starts within."""
    code = code_only(text)
    head = re.match(r"[^>]*>", code)
    end = re.search(r"[;{]", code)
    if not head or not end:
        return text
    stop = block(code, end.end()).stop if end[0] == "{" else end.start()
    names = "|".join(re.findall(r"(\w+)\s*[,>]", head[0]))
    return replace_code(text[:stop], rf"\b(?:{names})\b", lambda at: f"{at[0]}_") + text[stop:]


def _friend_as_template(line: str) -> str:
    """`friend f<>(List<T>)` needs `f` declared before the class. Befriending every `f` does not."""
    friend = re.match(
        r"(.*?)(\bfriend\b.*?)(?<!<)<\s*\w*\s*>(\s*\(.*)", line.replace("<<<", "<< <")
    )
    parameter = friend and re.search(r"<\s*(\w+)\s*>", friend[3])
    if not friend or not parameter:
        return line
    declaration = re.sub(rf"\b{parameter[1]}\b", f"{parameter[1]}_", friend[2] + friend[3])
    return f"{friend[1]}template <class {parameter[1]}_> {declaration}"


def _with_enum_bases(text: str) -> str:
    for name in set(re.findall(r"\benum\s+(\w+)\s*;", code_only(text))):
        text = _replacing((rf"(\benum\s+{name})(?=\s*[;{{])", r"\1 : int"))(text)
    return text


def _with_base_named(text: str) -> str:
    code = code_only(text)
    head = r"\b(?:class|struct)\s+(\w+)\s*:\s*(?:(?:public|protected|private|virtual)\s+)*(\w+)"
    bases = dict(re.findall(head, code))

    def base(found: re.Match[str]) -> str:
        owners = re.findall(rf"{head}|(\w+)::~?\w+\s*\([^;{{}}]*\{{", code[: found.start()])
        return bases.get(owners[-1][0] or owners[-1][2], found[0]) if owners else found[0]

    return replace_code(text, r"\b__super\b", base)


def _with_late_initialisers(text: str) -> str:
    """`int n = 1;` becomes `int n; n = 1;` wherever a `goto` jumps forward over it."""
    jumps = re.finditer(r"(?s)\bgoto\s+(\w+)\s*;(?=(.*?)\b\1\s*:)", code_only(text))
    skipped = [range(*jump.span(2)) for jump in jumps]

    def split(found: re.Match[str]) -> str:
        is_skipped = any(found.start() in stretch for stretch in skipped)
        whole = text[slice(*found.span())]
        return f"{whole}; {found[1]}" if is_skipped else whole

    return replace_code(text, _INITIALISED_SCALAR, split)


def _with_null_characters(line: str) -> str:
    return _replacing((r"\bfalse\b", "0"))(line.replace(r"'\0'", "0"))


def _with_long_long_formats(text: str) -> str:
    return re.sub(r"(%[-+ 0#]*\d*)I64(?=[diuxX])", r"\1ll", text)


REWRITES = (
    Rewrite(
        "Each `for each (x in xs)` was built as `for (x : xs)`.",
        _replacing((r"(?<=\bfor)(\s+)each(\s*\([^();]+?\s)in\b", r"\1\2:")),
    ),
    Rewrite(
        "An `exception` was given a message, as only Visual Studio's can be.",
        _replacing(
            (r"\bexception(?=\s*(?:[({]|::|\b\w+\s*[({=;]))", "microsoft_exception"),
            (r"(\bpublic\s+(?:virtual\s+)?(?:std::)?)exception\b", r"\1microsoft_exception"),
            (r"(\bstruct\s+\w+\s*:\s*(?:std::)?)exception\b", r"\1microsoft_exception"),
        ),
        r"exception::exception\(|constructor for initialization of '(?:std::)?exception'"
        r"|conversion for functional-style cast .* to '(?:std::)?exception'",
        shim="exception.inc",
    ),
    Rewrite(
        "A `what` that lacks `noexcept` was given it.",
        _replacing(
            (r"(\bwhat\s*\(\s*(?:void)?\s*\)\s*const\b)(?!\s*(?:noex|throw))", r"\1 noexcept")
        ),
        r"looser (?:exception|throw) specifi|more lax than base",
    ),
    Rewrite(
        "The debugging forms of `new`, such as DBG_NEW, were built as plain `new`.",
        _replacing(
            (r"\bnew\s*\(\s*\w+\s*,\s*(?:__FILE__|THIS_FILE)\s*,\s*__LINE__\s*\)", "new "),
            (r"(?<!define )(?<!def )(?<!defined\()\b(?:DBG_NEW|DEBUG_NEW)\b", "new"),
        ),
        r"_NEW\b|_BLOCK\b|operator new|expected",
    ),
    Rewrite(
        "A missing `typename` was supplied.",
        _replacing((r"\A(?!typename\b)", "typename ")),
        r"(?:need|missing) 'typename'",
        "onward",
    ),
    Rewrite(
        "A missing `typename` was supplied.",
        _replacing(
            (
                rf"((?:^|[(,;{{<]|\b(?:const|typedef|new|static)\s|\busing\s+\w+\s*=)\s*)"
                rf"{_NOT_AFTER_TYPENAME}(?!std::\w+\b(?!\s*<))({_QUALIFIED})"
                r"(?=\s*[*&]+\s*[\w,)]|\s+[A-Za-z_]|\s*>)",
                r"\1typename \2",
            ),
            (
                rf"(\b(?:new\s|using\s+\w+\s*=)\s*){_NOT_AFTER_TYPENAME}({_QUALIFIED})",
                r"\1typename \2",
            ),
        ),
        r"is not a type|declared void|parsed as a non-type|type/value mismatch|expected"
        r"|not declared|must be a type|undeclared",
        "line",
    ),
    Rewrite(
        "A missing `template` before a member's name was supplied.",
        _replacing((rf"(\.|->|(?<!std)::)(?=\w+\s*{_ARGUMENTS}\s*(?:\(|::))", r"\1template ")),
        r"expected (?:primary-)?expression|'template' keyword|unresolved overloaded",
        "line",
    ),
    Rewrite(
        "A template parameter with the name of its class's was renamed.",
        _without_shadowing,
        r"shadows template parameter",
        "onward",
    ),
    Rewrite(
        "A friend template that was not declared before its class was allowed.",
        _friend_as_template,
        r"template-id .* does not match|as non-function|no function template matches"
        r"|friends can only|no candidate function template"
        r"|is neither function nor member|declared void",
        "line",
    ),
    Rewrite(
        "A pure virtual method with a body, as in `= 0 {}`, was allowed.",
        _replacing((rf"({_AFTER_PARAMETERS})=\s*0(?=\s*\{{)", r"\1")),
    ),
    Rewrite(
        "`sealed`, `abstract` and `__interface` were built as their standard forms.",
        _replacing(
            (rf"({_AFTER_PARAMETERS})\babstract(?=\s*;)", r"\1= 0"),
            (r"(\b(?:class|struct)\s+\w+\s+)abstract\b", r"\1"),
            (rf"(\b(?:class|struct)\s+\w+\s+|{_AFTER_PARAMETERS})\bsealed\b", r"\1final"),
            (r"\b__interface\b", "struct"),
        ),
    ),
    Rewrite("`__super` was built as the base class.", _with_base_named),
    Rewrite(
        "A cast such as `unsigned int(x)` was allowed.",
        _replacing(
            (
                r"((?:[=(,+*/%?:-]|<<|[<>]\s|\breturn\b)\s*)"
                r"((?:(?:unsigned|signed|long|short)\s+)+(?:int|long|short|char|double))(?=\s*\()",
                r"\1(\2)",
            )
        ),
        r"expected",
        "line",
    ),
    Rewrite(
        "Numbers such as `1i64` were built as `1LL`.",
        _replacing((r"(\b\d\w*?)[iI]64\b", r"\1LL")),
    ),
    Rewrite(
        "NULL was built as the 0 that it is in Visual Studio.",
        _replacing((r"\bNULL\b", "0")),
        r"ambiguous|pure.specifier|initializer on function|conver|deduced conflicting|no matching",
        "line",
    ),
    Rewrite(
        "`false` or '\\0' was allowed as a null pointer.",
        _with_null_characters,
        r"comparison between pointer and int|'(?:bool|char)' to '[^']*\*'"
        r"|'[^']*\*'.* (?:rvalue of type|from(?: incompatible type)?) '(?:bool|char)'",
        "line",
    ),
    Rewrite(
        "A test such as `pointer > 0` was built as `pointer != 0`.",
        _replacing((r"\A>(?=\s*(?:0|NULL|nullptr)\b)", "!=")),
        r"ordered comparison",
        "onward",
    ),
    Rewrite(
        "`tolower` and its kin were passed to an algorithm as Visual Studio allows.",
        _replacing((rf"(,\s*)(?:std::)?({_CHARACTER_TESTS})(?=\s*\))", r"\1::\2")),
        r"no matching function",
    ),
    Rewrite(
        "A `goto` was allowed to jump past a variable's first value.",
        _with_late_initialisers,
        r"jump to label|jump from this goto",
    ),
    Rewrite(
        "A choice of two string literals was allowed as a `char*`.",
        _replacing((r'(\?\s*)("+\s*:\s*)(?=")', r"\1(char*)\2(char*)")),
        r"'const char ?\*' to 'char ?\*'|'char \*' with an .value of type 'const char",
        "line",
    ),
    Rewrite(
        "`wmain` was built as `main`.",
        _replacing((r"\bwmain(?=\s*\()", "main")),
        r"reference to 'main'",
    ),
    Rewrite("An `enum` was allowed to be declared before it is defined.", _with_enum_bases, "enum"),
    Rewrite(
        "A nameless struct was allowed to hold objects.",
        _replacing((r"\bstruct(\s*)\{([^{}]*)\}\s*;", r"\1\2")),
        r"not allowed in anonymous aggregate",
    ),
)

SILENT_DIFFERENCES = (
    Rewrite(
        "An `exception` that is caught by value kept its message, as it does in Visual Studio.",
        _replacing(
            (
                r"(\bcatch\s*\(\s*(?:const\s+)?(?:std::)?exception)"
                r"(?=\s+(\w+)\s*\)[^}]*\b\2\.what)",
                r"\1&",
            )
        ),
    ),
    Rewrite("The format %I64d was built as %lld.", _with_long_long_formats),
)
"""What compiles here too, and would then print something else. These need no error."""
