"""Choosing the program among the files of an upload."""

import posixpath
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import partial

from grader import filenames
from grader.intake import filetypes
from grader.intake.naming import correctly_named
from grader.intake.unpack import Contents, RefusedError
from grader.languages import LANGUAGES
from grader.languages.language import Language, Upload
from grader.model.settings import Settings
from grader.model.submission import SourceFile, Sources
from grader.text import fold

_SET_ASIDE = re.compile(
    r"(?<![a-z])(old|backup|bak|copy|draft|tests?|debug|release|eski|yedek|kopya|deneme)(?![a-z])"
)


@dataclass(frozen=True)
class Choice:
    """The program, and the other files that could have been its main file."""

    sources: Sources
    passed_over: tuple[str, ...]


def choose_program(
    contents: Contents, upload: str, settings: Settings, provided: Collection[str]
) -> Choice:
    """Find the program in an upload of that name, or raise RefusedError."""
    files = {path: SourceFile(path, data) for path, data in _writable(contents.files).items()}
    found = _candidates(files, settings, provided)
    if found is None:
        raise RefusedError(_why_no_program(contents, settings, provided))
    name, mains = found
    language = LANGUAGES[name]
    main = _best(language, mains, files, upload, settings.policy.file_suffix)
    paths, others = language.program_files(files, main, sorted(set(mains) - {main}))
    cut = len(_wrapper(language, paths))
    kept = tuple(SourceFile(path[cut:], files[path].data) for path in sorted(paths))
    shown = len(_wrapper(language, [*paths, *others]))
    return Choice(Sources(name, main[cut:], kept), tuple(path[shown:] for path in others))


def _writable(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """A zip can hold a file and a folder of one name; a disk cannot."""
    folders = {path[:i] for path in files for i, letter in enumerate(path) if letter == "/"}
    return {path: data for path, data in files.items() if path not in folders}


def _candidates(
    files: Upload, settings: Settings, provided: Collection[str]
) -> tuple[str, list[str]] | None:
    """The id of the program's language, and the files that could be its main file."""
    allowed = {name: each for name, each in LANGUAGES.items() if name in settings.languages}
    own = _own(list(files), provided)
    is_correctly_named = partial(correctly_named, suffix=settings.policy.file_suffix)
    for name, language in allowed.items():
        if mains := language.main_files(files, own, is_correctly_named):
            return name, mains
    # With no main anywhere, the compiler gives the student the better explanation.
    for name, language in allowed.items():
        if sources := language.sources_among(own):
            return name, sources
    return None


def _own(paths: list[str], provided: Collection[str]) -> list[str]:
    return [path for path in paths if filenames.base_name(path).lower() not in provided]


def _best(language: Language, mains: list[str], files: Upload, upload: str, suffix: str) -> str:
    """The rule for several mains, as docs/policy.md states it."""
    if len(mains) == 1:
        return mains[0]
    compiled = language.listed_in_project(files)
    sizes = {path: len(files[path].text) for path in mains}
    longest, cut = max(sizes.values()), len(_wrapper(language, mains))

    def merit(path: str) -> tuple[object, ...]:
        name = filenames.stem(path)
        return (
            filenames.base_name(path) == language.fixed_main,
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


def _wrapper(language: Language, paths: list[str]) -> str:
    """The folders that all `paths` share, with a final slash. A package keeps its name."""
    shared = posixpath.commonprefix(paths).rpartition("/")[0]
    if language.is_package(shared, paths):
        shared = posixpath.dirname(shared)
    return f"{shared}/" if shared else ""


def _why_no_program(contents: Contents, settings: Settings, provided: Collection[str]) -> str:
    if contents.unread:
        return " ".join(contents.unread[:3])
    paths = sorted([*contents.files, *contents.others])
    allowed = " or ".join(LANGUAGES[name].title for name in settings.languages)
    for path in _own(paths, provided):
        if language := filetypes.LANGUAGE_TITLES.get(filenames.suffix(path)):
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
    return sources is not None and LANGUAGES[sources.language].has_main(sources)
