"""Reading the TOML files that TAs edit, with errors that name the file and the key."""

import re
import tomllib
from pathlib import Path
from typing import TypeVar

import msgspec
import msgspec.inspect

from grader.encoding import read_text
from grader.errors import InputError

T = TypeVar("T")


def read_toml(path: Path, shape: type[T]) -> T:
    """Read `path` into `shape`, a msgspec struct."""
    try:
        data = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML: {error}.") from error
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise InputError(f"{path}: {_explain(str(error), shape)}.") from error


def _explain(message: str, shape: type) -> str:
    problem, _, where = message.partition(" - at `$")
    key = where.strip(".`")
    expected = _type_at(msgspec.inspect.type_info(shape), key)
    if isinstance(expected, msgspec.inspect.LiteralType):
        choices = " or ".join(repr(value) for value in expected.values)
        problem = f"expected {choices}, got {problem.split()[-1]}"
    elif isinstance(expected, msgspec.inspect.StructType) and "unknown field" in problem:
        names = ", ".join(field.encode_name for field in expected.fields)
        problem = f"unknown key {problem.partition('field ')[2]}; expected one of {names}"
    elif "missing required field" in problem:
        problem = f"expected the key {problem.partition('field ')[2]}"
    problem = problem[0].lower() + problem[1:]
    # People count the tables of an array from 1.
    key = re.sub(r"\[(\d+)\]", lambda index: f"[{int(index[1]) + 1}]", key)
    return f"{key}: {problem}" if key else problem


def _type_at(node: msgspec.inspect.Type, key: str) -> msgspec.inspect.Type:
    for part in re.findall(r"\[.*?\]|\w+", key):
        if isinstance(node, msgspec.inspect.StructType):
            node = next((f.type for f in node.fields if f.encode_name == part), node)
        elif isinstance(node, msgspec.inspect.CollectionType):
            node = node.item_type
    return node
