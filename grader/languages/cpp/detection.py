"""The little that intake must know of C++: which files define `main`, and which go with it."""

import posixpath
import re
from collections.abc import Collection

from grader import filenames
from grader.languages.cpp.project import PROJECT_SUFFIX, is_source
from grader.languages.cpp.source import NOT_CODE, includes
from grader.languages.language import Upload

_MAIN = re.compile(
    r"main\s*\([^;{}]{0,200}\)(?:\s|noexcept|try|->\s*int|\#[^\n]{0,200}\n){0,400}\{"
)
_MAIN_PREFIX = re.compile(r"(?<![\w:.>])(?:_t|w)?\Z")
_CONDITIONAL = re.compile(r"\s*#\s*(if|el|endif)")
_IF_NEVER = re.compile(r"\s*#\s*if\s*\(?(?:0|false)\b")
_IF_TESTING = re.compile(r"\s*#\s*if(?:def|\s+defined)[\s(]*(\w*(?:TEST|DEMO|STANDALONE)\w*)")
_COMPILED = re.compile(r'(?i)<ClCompile\s+Include="(?:[^"]*[\\/])?([^"\\/]+)"')


def defines_main(text: str) -> bool:
    """Whether a file defines `main` or `_tmain`, outside comments, strings and `#if 0`."""
    if "main" not in text:
        return False
    code = _enabled(NOT_CODE.sub(" ", text))
    depth = position = 0
    for found in _MAIN.finditer(code):
        start = found.start()
        depth += code.count("{", position, start) - code.count("}", position, start)
        position = start
        line = code[max(0, start - 200) : start].rpartition("\n")[2]
        # A method may be called main. A brace missing above must not hide the real one.
        if _MAIN_PREFIX.search(line) and (depth <= 0 or line.startswith("int ")):
            return True
    return False


def _enabled(code: str) -> str:
    """The code without `#if 0` blocks, nor those that hold a library's own test program."""
    if not re.search(r"#\s*if", code):
        return code
    defined = set(re.findall(r"#\s*define\s+(\w+)", code))
    kept, depth = [], 0
    for line in code.split("\n"):
        found = _CONDITIONAL.match(line)
        if found and found[1] == "if" and (depth or _is_off(line, defined)):
            depth += 1
        elif found and depth and (found[1] == "endif" or depth == 1):
            depth -= 1
        elif not depth:
            kept.append(line)
    return "\n".join(kept)


def _is_off(line: str, defined: Collection[str]) -> bool:
    testing = _IF_TESTING.match(line)
    return testing[1] not in defined if testing else _IF_NEVER.match(line) is not None


def project_sources(files: Upload) -> set[str]:
    """The names, in lower case, of the sources that an upload's Visual Studio projects list."""
    projects = [file for path, file in files.items() if filenames.suffix(path) == PROJECT_SUFFIX]
    return {name.lower() for project in projects for name in _COMPILED.findall(project.text)}


def companions(
    main: str, other_mains: Collection[str], files: Upload, listed: Collection[str]
) -> list[str]:
    """The files to build with `main`. `listed` are the sources of its Visual Studio project.

    A file of another program's folder, or one that the project leaves out, comes only if it or
    its header is included. Of several copies of a file, the nearest comes.
    """
    home = posixpath.dirname(main)
    projects = {posixpath.dirname(path) for path in other_mains}
    foreign = tuple(f"{folder}/" for folder in projects if not _is_within(home, folder))
    paths = [path for path in files if path != main and path not in other_mains]
    if not paths:
        return []
    has_project = filenames.base_name(main).lower() in listed
    paths.sort(key=lambda path: (path.startswith(foreign), _distance(home, path), len(path), path))
    wanted = _included(main, paths, files)
    names = {filenames.base_name(include) for include in wanted}
    stems = {filenames.stem(path).lower() for path in paths}
    kept: dict[str, str] = {}
    for path in paths:
        name = filenames.base_name(path).lower()
        unlisted = has_project and is_source(name) and name not in listed
        if filenames.stem(name) in names or not (unlisted or path.startswith(foreign)):
            kept.setdefault(_identity(path, wanted, stems), path)
    return list(kept.values())


def _identity(path: str, wanted: set[str], stems: set[str]) -> str:
    """Files of one name are copies of each other, unless an #include tells them apart."""
    bare, suffix = posixpath.splitext(path.lower())
    parts = bare.split("/")
    for start in range(len(parts)):
        if (spelt := "/".join(parts[start:])) in wanted:
            return spelt + suffix
    original = filenames.without_copy_mark(parts[-1])
    return (original if original in stems else parts[-1]) + suffix


def _included(main: str, paths: list[str], files: Upload) -> set[str]:
    """What `main` includes, also through its headers and their sources, without extensions."""
    by_stem: dict[str, list[str]] = {}
    for path in paths:
        by_stem.setdefault(filenames.stem(path).lower(), []).append(path)
    wanted: set[str] = set()
    pending = [main]
    while pending:
        for include in includes(files[pending.pop()].text):
            name = re.sub(r"^(\.{1,2}/+)+", "", include.name.replace("\\", "/").lower())
            if filenames.stem(name) in by_stem:
                wanted.add(posixpath.splitext(name)[0])
                pending += by_stem[filenames.stem(name)]
                by_stem[filenames.stem(name)] = []
    return wanted


def _is_within(folder: str, outer: str) -> bool:
    return not outer or f"{folder}/".startswith(f"{outer}/")


def _distance(home: str, path: str) -> tuple[int, int]:
    """The steps up and the steps down from the folder `home` to a file."""
    here, there = home.split("/") if home else [], path.split("/")[:-1]
    shared = len(posixpath.commonprefix([here, there]))
    return len(here) - shared, len(there) - shared
