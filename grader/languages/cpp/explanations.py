"""Telling a student why their program does not build."""

import re
from collections.abc import Iterator, Mapping

from grader import filenames
from grader.languages.cpp.diagnostics import DUPLICATE, TOO_LARGE, Diagnostic
from grader.languages.cpp.drivers import Assembly, is_case_driver
from grader.languages.cpp.project import Project, folded_stem, is_source
from grader.languages.cpp.source import code_only, line_at

_LONGEST_LINE = 160
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f]")
_MISSING_FILE = re.compile(r"(.+): No such file or directory|'(.+)' file not found")
_ALMOST_MAIN = r"\b(?:Main|MAIN|mian|amin|mai|mainn|w?WinMain)\s*\("
_BODY = r"\s*\([^;{}]*\{"

_KIND = r"(?:const )?(?:class |struct )?"
_MISSING_MEMBER = "{verb} {owner}::{name}{call}, which your {owner} does not have"
# What an error in a driver says that the driver needed, as g++ and clang word it.
_NEEDS = (
    (
        rf"'{_KIND}(?P<owner>[^']+)'(?: {{aka .*}})? has no member named '(?P<name>\w+)'",
        _MISSING_MEMBER,
    ),
    (rf"no member named '(?P<name>\w+)' in '{_KIND}(?P<owner>[^']+)'", _MISSING_MEMBER),
    (r"'(?P<name>\w+)' is not a member of '(?P<owner>(?!std')[^']+)'", _MISSING_MEMBER),
    (
        r"'(?:[^'(]* )?(?P<name>[^' (]+)[^']*' is (?:a )?(?P<access>private|protected)\b",
        "{verb} {name}{call}, which is {access} in your class, and must be public",
    ),
    (
        r"(?:unknown type name|undeclared identifier|no template named) '(?P<name>\w+)'",
        "{verb} {name}{call}, which your code does not declare",
    ),
    (
        r"'(?P<name>\w+)' (?:was not declared|has not been declared|does not name a|undeclared)",
        "{verb} {name}{call}, which your code does not declare",
    ),
    (
        r"no matching (?:member )?function for call to '(?P<name>.+?)'",
        "calls {name}, and your code has none that takes those arguments",
    ),
    (
        r"no matching constructor for initialization of '(?P<name>.+?)'",
        "makes a {name}, and your class has no constructor that takes those arguments",
    ),
    (
        r"no match for '(?P<name>operator.+?)'.*operand types? (?:are|is) (?P<types>.*)\)",
        "uses {name} on {types}, which your code does not define",
    ),
    (
        r"invalid operands to binary expression \((?P<types>.*)\)",
        "uses an operator on {types}, which your code does not define",
    ),
    (
        r"(?:passing|'this' argument .* has type) 'const (?P<name>[^']+)'(?: as 'this'|, but)",
        "calls a method of a const {name}, and yours is not marked const",
    ),
    (
        r"abstract (?:class )?type '(?P<name>[^']+)'|type '[^']+' is an abstract class",
        "makes an object of a class that is abstract in your code: a pure virtual method is left",
    ),
)


def explain(problem: Diagnostic, project: Project, assembly: Assembly) -> str:
    """The error, and under it the line that it is about, as the student wrote it."""
    texts = {**project.files, **{file.path: file.text for file in assembly.handed_in.files}}
    if problem.linking:
        problem = _link_error(problem, project, assembly)
    elif problem.file in assembly.drivers:
        problem = Diagnostic(problem.file, problem.line, _what_the_driver_needs(problem, texts))
    elif missing := _MISSING_FILE.fullmatch(problem.text):
        problem = Diagnostic(problem.file, problem.line, _left_out(problem, missing, texts))
    if not problem.file:
        return problem.text if problem.linking else f"error: {problem.text}"
    shown = _UNPRINTABLE.sub(" ", problem.source_line(texts)).strip()[:_LONGEST_LINE]
    shown = shown.encode(errors="replace").decode()
    if problem.file not in assembly.drivers:
        return f"{problem.file}:{problem.line}: error: {problem.text}\n    {shown}".strip()
    sentence = f"{assembly.drivers[problem.file]} {problem.text}"
    if is_case_driver(problem.file) or shown.startswith("#"):
        return sentence
    return f"{sentence}\n    line {problem.line}: {shown}"


def _left_out(problem: Diagnostic, missing: re.Match[str], texts: Mapping[str, str]) -> str:
    name = missing[1] or missing[2]
    if "<" in problem.source_line(texts):
        return f"{name} is not a header that this compiler has, and it was not handed in."
    return f"{name} is included here, but it was not handed in. Add it to your upload."


def _what_the_driver_needs(problem: Diagnostic, texts: Mapping[str, str]) -> str:
    if missing := _MISSING_FILE.fullmatch(problem.text):
        return (
            f"includes {missing[1] or missing[2]}, which was not handed in. "
            "Give your header that name, and add it to your upload."
        )
    text = re.sub(r" \{aka '[^']*'\}| \(aka '[^']*'\)", "", problem.text)
    for pattern, sentence in _NEEDS:
        if found := re.search(pattern, text):
            name = (found.groupdict().get("name") or "").rpartition("::")[2]
            is_call = bool(re.search(rf"\b{re.escape(name)}\s*\(", problem.source_line(texts)))
            words = {"verb": "calls", "call": "()"} if is_call else {"verb": "uses", "call": ""}
            return sentence.format(**found.groupdict(), **words) + "."
    return f"does not compile with your code: {text}"


def _link_error(problem: Diagnostic, project: Project, assembly: Assembly) -> Diagnostic:
    """A sentence for what the linker said, at the line that it is about if one is found."""
    code = {path: code_only(project.files[path]) for path in (*project.reached(), *project.files)}
    own = {path: text for path, text in code.items() if path not in assembly.drivers}
    if problem.text.startswith(TOO_LARGE):
        place, text = None, "The program's global arrays are too large for any program to hold."
    elif problem.text.startswith(DUPLICATE):
        place, text = _defined_twice(problem, own, project)
    elif problem.signature == "main":
        place, text = _no_main(assembly, own)
    else:
        place, text = _not_defined(problem, code, own, assembly)
    return Diagnostic(*(place or ("", 0)), text, linking=True)


_Place = tuple[str, int]


def _places(pattern: str, code: Mapping[str, str]) -> Iterator[_Place]:
    for path, text in code.items():
        for found in re.finditer(pattern, text):
            yield path, line_at(text, found.start())


def _no_main(assembly: Assembly, own: Mapping[str, str]) -> tuple[_Place | None, str]:
    main = assembly.handed_in.main
    if place := next(_places(r"#\s*define\s+main\b", own), None):
        return place, "This line renames main, so the program has nowhere to start. Remove it."
    if place := next(_places(_ALMOST_MAIN, own), None):
        return place, "The program has no function named main, in small letters, to start from."
    if not own.get(main, "x").strip():
        state = "is empty" if not _text_of(assembly, main).strip() else "holds only comments"
        return None, f"{main} {state}. Save your program in it, and hand it in again."
    return None, (
        f"{main} has no main function to start from, and nor has any other file that was handed "
        "in. If main is in another file, add that file to your upload."
    )


def _text_of(assembly: Assembly, path: str) -> str:
    return next(file.text for file in assembly.handed_in.files if file.path == path)


def _defined_twice(
    problem: Diagnostic, own: Mapping[str, str], project: Project
) -> tuple[_Place | None, str]:
    name = "".join(problem.symbol[-1:])
    built = {path: own[path] for path in project.reached() if path in own}
    definition = rf"\b{name}\b[^\w\s(]*{_BODY}" if "(" in problem.signature else rf"\b{name}\b"
    places = list(dict(reversed(list(_places(definition, built)))).items())[::-1]
    sentence = f"{problem.signature} is defined more than once"
    if header := next((place for place in places if not is_source(place[0])), None):
        return header, (
            f"{sentence}, because several files include this header. "
            "Move the definition to one source file."
        )
    others = "".join(f", also in {path} on line {line}" for path, line in places[1:2])
    return next(iter(places), None), f"{sentence}{others}. Keep one definition."


def _not_defined(
    problem: Diagnostic, code: Mapping[str, str], own: Mapping[str, str], assembly: Assembly
) -> tuple[_Place | None, str]:
    name, signature = "".join(problem.symbol[-1:]), problem.signature
    mentions = _places(rf"(?<!class )(?<!struct )\b{name}\b", own)
    declared = min(mentions, key=lambda place: is_source(place[0]), default=None)
    if signature.startswith(("vtable for", "typeinfo for")):
        place = next(_places(rf"\b(?:class|struct)\s+{name}\b[^;]*\{{", own), None)
        return place, f"A virtual method of {name} is declared, but no file gives it a body."
    used = _place_of_use(problem, code) or declared
    lack = f"no file that was handed in defines it.{_hint(problem, own, declared)}"
    if used and used[0] in assembly.drivers:
        verb = "calls" if "(" in signature else "uses"
        return used, f"{verb} {signature}, but {lack}"
    return used, f"{signature} is used{' here' if used else ''}, but {lack}"


def _place_of_use(problem: Diagnostic, code: Mapping[str, str]) -> _Place | None:
    places = (
        (path, int(found[1]))
        for path in sorted(code, key=len, reverse=True)
        if (found := re.search(rf"(?:^|[/ ]){re.escape(path)}:(\d+)", problem.notes))
    )
    return next(places, None)


def _hint(problem: Diagnostic, own: Mapping[str, str], declared: _Place | None) -> str:
    """The likeliest reason that something is declared and not defined."""
    *outer, name = problem.symbol or [""]
    if "(" not in problem.signature and outer:
        return " A static member needs a definition outside its class."
    is_special = name == "operator" or name in outer
    bodies = [] if is_special else list(_places(rf"(?<=[\w*&>:])[ \t]*\b{name}{_BODY}", own))
    if bodies:
        path, line = bodies[0]
        if "<" in problem.signature.partition("(")[0] and is_source(path):
            return f" A template's body must be in its header, and not in {path}."
        differs = (
            f"lacks {outer[-1]}:: or has other parameters" if outer else "has other parameters"
        )
        return f" The {name} in {path} on line {line} {differs}."
    header = declared[0] if declared and not is_source(declared[0]) else ""
    if header and folded_stem(header) not in map(folded_stem, filter(is_source, own)):
        return (
            f" It is declared in {filenames.base_name(header)}: "
            "was the source file that goes with it left out of your upload?"
        )
    return ""
