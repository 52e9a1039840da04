"""Reading the TOML files that TAs edit, with errors that name the file and the key."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import msgspec.inspect

from grader.errors import InputError
from grader.text import read_text

T = TypeVar("T")

# What web pages and word processors put in place of spaces, quotes and dashes.
_LOOK_ALIKE = re.compile("[\u00a0\u200b\u2013\u2018\u2019\u201c\u201d\u2212]")
_PLAIN_WORDS = {
    r"`str` matching regex '\^\[a-z0-9\].*": "lower-case letters, digits, - and _",
    "`str`": "text in quotes",
    "`int`": "a whole number",
    "`float`": "a number",
    "`bool`": "true or false",
    "`array`": "a list in [ ]",
    "`object`": "a table",
}


def read_toml(path: Path, shape: type[T]) -> T:
    """Read `path` into `shape`, a msgspec struct."""
    text = read_text(path)
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"{path}: not valid TOML: {str(error)[:200]}{_culprit(text, error)}."
        ) from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: a number is too long, or lists are nested too deep.") from error
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise InputError(f"{path}: {_explain(str(error), shape, data)}.") from error


def _culprit(text: str, error: tomllib.TOMLDecodeError) -> str:
    """The line that the parser stopped at, and what cannot be seen in it."""
    place = re.search(r"at line (\d+), column (\d+)", str(error))
    if not place:
        return ""
    line = text.split("\n")[int(place[1]) - 1]
    odd = _LOOK_ALIKE.match(line, int(place[2]) - 1)
    advice = f". Retype the {unicodedata.name(odd[0]).lower()} there" if odd else ""
    return f" in `{line.strip()[:80]}`{advice}"


def _explain(message: str, shape: type, data: dict[str, Any]) -> str:
    problem, _, where = message.partition(" - at `$")
    key = where.strip(".`")
    expected = _type_at(msgspec.inspect.type_info(shape), key)
    if "unknown field" in problem and isinstance(expected, msgspec.inspect.StructType):
        names = ", ".join(field.encode_name for field in expected.fields)
        problem = f"unknown key {problem.partition('field ')[2][:80]}; expected one of {names}"
    elif "missing required field" in problem:
        problem = f"expected the key {problem.partition('field ')[2]}"
    elif isinstance(expected, msgspec.inspect.LiteralType):
        problem = f"expected {' or '.join(map(repr, expected.values))}{_got(data, key)}"
    elif problem.startswith("Expected"):
        problem = problem.partition(", got")[0]
        for pattern, words in _PLAIN_WORDS.items():
            problem = re.sub(pattern, words, problem)
        problem += _got(data, key)
    problem = problem[0].lower() + problem[1:]
    # People count the tables of an array from 1.
    key = re.sub(r"\[(\d+)\]", lambda index: f"[{int(index[1]) + 1}]", key)
    return f"{key}: {problem}" if key else problem


def _got(value: Any, key: str) -> str:
    if "[...]" in key:  # msgspec does not say which entry of a mapping it was.
        return ""
    for index, name in re.findall(r"\[(\d+)\]|([\w-]+)", key):
        value = value[name or int(index)]
    return f", got {repr(value)[:60]}"


def _type_at(node: msgspec.inspect.Type, key: str) -> msgspec.inspect.Type:
    for part in re.findall(r"\[.*?\]|\w+", key):
        if isinstance(node, msgspec.inspect.StructType):
            node = next((f.type for f in node.fields if f.encode_name == part), node)
        elif isinstance(node, msgspec.inspect.CollectionType):
            node = node.item_type
    return node
