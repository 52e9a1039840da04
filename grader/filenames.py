"""The parts of a path inside an upload, which always uses `/`."""

import re


def base_name(path: str) -> str:
    """The last part of a path."""
    return path.rpartition("/")[2]


def suffix(path: str) -> str:
    """The extension in lower case, with its dot; empty if there is none."""
    found = re.search(r"(?<=[^/])\.[A-Za-z0-9+]{1,8}$", path)
    return found[0].lower() if found else ""


def stem(path: str) -> str:
    """The file's name without its extension."""
    name = base_name(path)
    return name[: len(name) - len(suffix(name))]


def without_copy_mark(name: str) -> str:
    """A stem without what browsers and file managers add to a copy: `a (1)`, `a - Copy`."""
    return re.sub(r"(?i)( ?\(\d+\)|( -)? (copy|kopya|kopyası)( \d+)?| \d)+$", "", name)
