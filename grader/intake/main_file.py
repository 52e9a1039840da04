"""Choosing the program among the files of an upload."""

import posixpath
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from grader import filenames
from grader.intake import filetypes
from grader.intake.naming import correctly_named
from grader.intake.unpack import Contents, RefusedError
from grader.languages.cpp import detection
from grader.model.settings import Settings
from grader.model.submission import SourceFile, Sources
from grader.text import decode, fold

_LANGUAGE_NAMES = {"cpp": "C++", "python": "Python"}
_SET_ASIDE = re.compile(
    r"(?<![a-z])(old|backup|bak|copy|draft|tests?|debug|release|eski|yedek|kopya|deneme)(?![a-z])"
)
_PACKAGE_FILES = ("__init__.py", "__main__.py")


@dataclass(frozen=True)
class Choice:
    """The program, and the other files that could have been its main file."""

    sources: Sources
    passed_over: tuple[str, ...]


def choose_program(
    contents: Contents, upload: str, settings: Settings, provided: Collection[str]
) -> Choice:
    """Find the program in an upload of that name, or raise RefusedError."""
    files = _writable(contents.files)
    language, mains = _candidates(files, settings, provided)
    if not mains:
        raise RefusedError(_why_no_program(contents, settings, provided))
    main = _best(mains, files, upload, settings.policy.file_suffix)
    others = sorted(set(mains) - {main})
    if language == "python":
        paths = [path for path in files if filenames.suffix(path) == filetypes.PYTHON]
    else:
        code = {
            path: data for path, data in files.items() if filenames.suffix(path) in filetypes.CPP
        }
        others += [path for path in code if filenames.suffix(path) == ".c"]
        others = [path for path in others if detection.defines_main(code[path])]
        paths = [main, *detection.companions(main, others, code, detection.project_sources(files))]
    cut = len(_wrapper(paths))
    kept = tuple(SourceFile(path[cut:], files[path]) for path in sorted(paths))
    shown = len(_wrapper([*paths, *others]))
    return Choice(Sources(language, main[cut:], kept), tuple(path[shown:] for path in others))


def _writable(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """A zip can hold a file and a folder of one name; a disk cannot."""
    folders = {path[:i] for path in files for i, letter in enumerate(path) if letter == "/"}
    return {path: data for path, data in files.items() if path not in folders}


def _candidates(
    files: Mapping[str, bytes], settings: Settings, provided: Collection[str]
) -> tuple[str, list[str]]:
    sources = [path for path in files if filenames.suffix(path) in filetypes.CPP_SOURCES]
    scripts = [path for path in files if filenames.suffix(path) == filetypes.PYTHON]
    if "cpp" not in settings.languages:
        sources = []
    if mains := [path for path in sources if detection.defines_main(files[path])]:
        return "cpp", mains
    if "python" in settings.languages and (scripts := _own(scripts, provided)):
        return "python", _python_mains(scripts, files, settings.policy.file_suffix)
    # With no main anywhere, the compiler gives the student the better explanation.
    return "cpp", _own(sources, provided)


def _own(paths: list[str], provided: Collection[str]) -> list[str]:
    return [path for path in paths if filenames.base_name(path).lower() not in provided]


def _python_mains(scripts: list[str], files: Mapping[str, bytes], suffix: str) -> list[str]:
    named = [
        path
        for path in scripts
        if filenames.stem(path).lower() in ("__main__", "main")
        or correctly_named(filenames.stem(path), suffix)
    ]
    if named:
        return named
    imports = re.findall(r"\bimport\b.*|\bfrom\b.*", "\n".join(decode(files[p]) for p in scripts))
    imported = {"__init__", *re.findall(r"\w+", " ".join(imports))}
    return [path for path in scripts if filenames.stem(path) not in imported] or scripts


def _best(mains: list[str], files: Mapping[str, bytes], upload: str, suffix: str) -> str:
    """The rule for several mains, as docs/policy.md states it."""
    if len(mains) == 1:
        return mains[0]
    compiled = detection.project_sources(files)
    sizes = {path: len(decode(files[path])) for path in mains}
    longest, cut = max(sizes.values()), len(_wrapper(mains))

    def merit(path: str) -> tuple[object, ...]:
        name = filenames.stem(path)
        return (
            name == "__main__",
            correctly_named(name, suffix),
            correctly_named(name, suffix) and name.lower() == filenames.stem(upload).lower(),
            filenames.base_name(path).lower() in compiled,
            sizes[path] * 4 >= longest,
            not _SET_ASIDE.search(fold(path[cut:])),
            -path.count("/"),
            name.lower() == "main",
            sizes[path],
            path,
        )

    return max(mains, key=merit)


def _wrapper(paths: list[str]) -> str:
    """The folders that all `paths` share, with a final slash. A Python package keeps its name."""
    shared = posixpath.commonprefix(paths).rpartition("/")[0]
    is_package = any(f"{shared}/{name}" in paths for name in _PACKAGE_FILES)
    if is_package and filenames.base_name(shared).isidentifier():
        shared = posixpath.dirname(shared)
    return f"{shared}/" if shared else ""


def _why_no_program(contents: Contents, settings: Settings, provided: Collection[str]) -> str:
    if contents.unread:
        return " ".join(contents.unread[:3])
    paths = sorted([*contents.files, *contents.others])
    allowed = " or ".join(_LANGUAGE_NAMES[language] for language in settings.languages)
    for path in _own(paths, provided):
        if language := filetypes.LANGUAGES.get(filenames.suffix(path)):
            return (
                f"{filenames.base_name(path)} is written in {language}; "
                f"this assignment takes {allowed} only."
            )
    if not paths:
        return "The upload holds no program: it is empty."
    names = ", ".join(filenames.base_name(path)[:80] for path in paths[:5])
    more = f" and {len(paths) - 5} more" if len(paths) > 5 else ""
    return f"The upload holds no program in {allowed}, only {names}{more}."


def has_main(sources: Sources | None) -> bool:
    if sources is None:
        return False
    return sources.language != "cpp" or any(detection.defines_main(f.data) for f in sources.files)
