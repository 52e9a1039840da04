"""Masking this machine's folders where a compiler or a program has printed them."""

import re
import sys
import tempfile
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
import platformdirs

import grader
from grader.model.results import StudentResult

_REST_OF_PATH = r"(?![\w-])[\w./+-]*"


def without_host_paths(result: StudentResult, upload: Path) -> StudentResult:
    """Put a `*` for each character of each path in one of the server's folders."""
    masked = _masked(msgspec.to_builtins(result), _host_paths(upload))
    return msgspec.convert(masked, StudentResult)


def _host_paths(upload: Path) -> re.Pattern[str]:
    folders = {
        *upload.parents,
        *Path(grader.__file__).parents,
        Path.home(),
        Path(tempfile.gettempdir()),
        Path(sys.prefix),
        Path(sys.base_prefix),
        platformdirs.user_cache_path(),
    }
    # The likes of /usr and /tmp are on every machine, and may be a homework's own words.
    private = [str(folder) for folder in folders if len(folder.parts) > 2]
    longest_first = sorted(private, key=len, reverse=True)
    return re.compile(f"(?:{'|'.join(map(re.escape, longest_first))}){_REST_OF_PATH}")


def _masked(value: Any, paths: re.Pattern[str]) -> Any:
    match value:
        case str():
            return paths.sub(lambda path: "*" * len(path[0]), value)
        case {"spans": spans}:
            # A path may be cut into several spans, where it differs in part from what was due.
            line = iter(_masked("".join(text for text, *_ in spans), paths))
            cut = [["".join(islice(line, len(text))), *marks] for text, *marks in spans]
            return {**value, "spans": cut}
        case dict():
            return {key: _masked(item, paths) for key, item in value.items()}
        case list() | tuple():
            return [_masked(item, paths) for item in value]
    return value
