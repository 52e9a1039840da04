"""The little that intake must know of C++: which files define `main`, and which go with it."""

import posixpath
import re
from collections.abc import Collection, Mapping

from grader.encoding import decode
from grader.intake import kinds

_NOT_CODE = re.compile(
    r"""//(?:\\\n|[^\n])*+ | /\*.*?(?:\*/|\Z)
    | R"([^\s()\\]{0,16})\(.*?(?:\)\1"|\Z)
    | "(?:\\.|[^"\\\n])*+"? | '(?:\\.|[^'\\\n]){1,4}'""",
    re.VERBOSE | re.DOTALL,
)
_MAIN = re.compile(r"main\s*+\([^;{}]{0,200}\)(?:\s|noexcept|try|->\s*int|\#[^\n]*)*+\{")
_MAIN_PREFIX = re.compile(r"(?<![\w:.>])(?:_t|w)?\Z")
_INCLUDE = re.compile(r'#[ \t]*include[ \t]*["<]([^">\n]{1,300})[">]')
_CONDITIONAL = re.compile(r"\s*#\s*(if|el|endif)\w*\s*(0\b|false\b)?")


def defines_main(data: bytes) -> bool:
    """Whether a file defines `main` or `_tmain`, outside comments, strings and `#if 0`."""
    text = decode(data)
    if "main" not in text:
        return False
    code = _enabled(_NOT_CODE.sub(" ", re.sub(r"\r\n?", "\n", text)))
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
    if not re.search(r"#\s*if\s*(0|false)\b", code):
        return code
    kept, depth = [], 0
    for line in code.split("\n"):
        found = _CONDITIONAL.match(line)
        if found and found[1] == "if" and (depth or found[2]):
            depth += 1
        elif found and depth and (found[1] == "endif" or depth == 1):
            depth -= 1
        elif not depth:
            kept.append(line)
    return "\n".join(kept)


def companions(main: str, other_mains: Collection[str], files: Mapping[str, bytes]) -> list[str]:
    """The files to build with `main`: not those of another project, nor second copies."""
    home = posixpath.dirname(main)
    projects = {posixpath.dirname(path) for path in other_mains}
    foreign = tuple(f"{folder}/" for folder in projects if not _is_within(home, folder))
    paths = [path for path in files if path != main and path not in other_mains]
    if len(paths) < 2 and not foreign:
        return paths
    paths.sort(key=lambda path: (path.startswith(foreign), _distance(home, path), len(path), path))
    wanted = _included(main, paths, files)
    names = {kinds.stem(include) for include in wanted}
    kept: dict[str, str] = {}
    for path in paths:
        if path.startswith(foreign) and kinds.stem(path).lower() not in names:
            continue
        kept.setdefault(_identity(path, wanted), path)
    return list(kept.values())


def _identity(path: str, wanted: set[str]) -> str:
    """Files of one name are copies of each other, unless an #include tells them apart."""
    path = path.lower()
    bare, suffix = posixpath.splitext(path)
    spelt = [w for w in wanted if f"/{bare}".endswith(f"/{posixpath.splitext(w)[0]}")]
    longest = max((posixpath.splitext(include)[0] for include in spelt), key=len, default="")
    return (longest or kinds.without_copy_mark(kinds.stem(path))) + suffix


def _included(main: str, paths: list[str], files: Mapping[str, bytes]) -> set[str]:
    """What `main` includes, directly or through its headers and their sources."""
    by_stem: dict[str, list[str]] = {}
    for path in paths:
        by_stem.setdefault(kinds.stem(path).lower(), []).append(path)
    wanted: set[str] = set()
    pending = [main]
    while pending:
        for include in _INCLUDE.findall(decode(files[pending.pop()])):
            name = re.sub(r"^(\.{1,2}/+)+", "", include.replace("\\", "/").lower())
            if kinds.stem(name) in by_stem:
                wanted.add(name)
                pending += by_stem[kinds.stem(name)]
                by_stem[kinds.stem(name)] = []
    return wanted


def _is_within(folder: str, outer: str) -> bool:
    return not outer or f"{folder}/".startswith(f"{outer}/")


def _distance(home: str, path: str) -> tuple[int, int]:
    """The steps up and the steps down from the folder `home` to a file."""
    here, there = home.split("/") if home else [], path.split("/")[:-1]
    shared = len(posixpath.commonprefix([here, there]))
    return len(here) - shared, len(there) - shared
