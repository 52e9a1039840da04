"""Masking this machine's folders where a compiler or a program has printed them."""

import re
import sys
import tempfile
from pathlib import Path

import msgspec
import platformdirs

import grader
from grader.model.results import StudentResult

_REST_OF_PATH = r"(?![\w-])[\w./+-]*"


def without_host_paths(result: StudentResult, upload: Path) -> StudentResult:
    """Mask each path in a private folder. Lengths stay, as the marks in evidence count on them."""
    folders = {
        *(upload, *upload.parents, Path.home(), Path(tempfile.gettempdir())),
        *(Path(sys.prefix), Path(sys.base_prefix), Path(grader.__file__).parents[1]),
        platformdirs.user_cache_path(),
    }
    # Such as /usr and /tmp are on every machine, and may be a homework's own words.
    private = {str(path) for path in folders if len(path.parts) > 2 or path == Path.home()} - {"/"}
    longest_first = sorted(private, key=len, reverse=True)
    pattern = re.compile(f"(?:{'|'.join(map(re.escape, longest_first))}){_REST_OF_PATH}")

    def masked(value: object) -> object:
        if isinstance(value, str):
            return pattern.sub(lambda path: "*" * len(path[0]), value)
        if isinstance(value, dict):
            return {key: masked(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [masked(item) for item in value]
        return value

    return msgspec.convert(masked(msgspec.to_builtins(result)), StudentResult)
