"""The files beside a model solution's main file that it needs."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from grader.model.submission import SourceFile, Sources
from grader.text import decode

_INCLUDE = re.compile(r'^\s*#\s*include\s*"([^"]+)"', re.MULTILINE)
_IMPORT = re.compile(r"^\s*(?:from|import)\s(.*)", re.MULTILINE)


def with_neighbours(sources: Sources, folder: Path) -> Sources:
    """Add what the sources include or import from `folder`, and what that needs in turn."""
    present = {path.name: path for path in folder.iterdir() if path.is_file()}
    files = list(sources.files)
    for file in files:
        for name in _wanted(decode(file.data), sources.language):
            if name in present and all(name != known.path for known in files):
                files.append(SourceFile(name, present[name].read_bytes()))
    return replace(sources, files=tuple(files))


def _wanted(code: str, language: str) -> Iterator[str]:
    if language == "python":
        yield from (f"{name}.py" for name in re.findall(r"\w+", " ".join(_IMPORT.findall(code))))
        return
    for header in _INCLUDE.findall(code):
        yield from (header, f"{Path(header).stem}.cpp", f"{Path(header).stem}.cc")
