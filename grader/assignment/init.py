"""`grader init`: a new assignment, from a model solution or as a copy of another."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import tomlkit

from grader.assignment.folders import files_under, save_files
from grader.assignment.load import load_assignment
from grader.assignment.solution import built, read_model
from grader.errors import InputError
from grader.languages import LANGUAGES
from grader.model.assignment import SETTINGS_FILE, Assignment
from grader.model.settings import Settings
from grader.model.submission import SourceFile, Sources
from grader.text import read_text
from grader.tomlfile import read_toml

_TEMPLATE = Path(__file__).with_name("template.toml")


def start_from_model(folder: Path, program: Path) -> list[str]:
    """Make `folder` an assignment without cases. Returns the model's files, as copied."""
    _require_no_assignment(folder)
    draft = Assignment(folder.resolve(), read_toml(_TEMPLATE, Settings))
    sources = read_model(program, draft)
    if program.name == sources.main:
        sources = _with_needed_files(sources, program.parent)
    with built(sources, draft):
        pass
    settings = tomlkit.parse(read_text(_TEMPLATE))
    settings["name"] = _slug(draft.folder.name) or draft.settings.name
    settings["title"] = draft.folder.name
    if sources.language not in draft.settings.languages:
        settings["languages"] = [*draft.settings.languages, sources.language]
    model = {f"{draft.settings.reference}/{file.path}": file.data for file in sources.files}
    _write_new(folder, {**model, SETTINGS_FILE: settings.as_string().encode()})
    return list(model)


def start_from_assignment(folder: Path, original: str) -> Assignment:
    """Make `folder` a copy of a built-in assignment, or of another folder."""
    _require_no_assignment(folder)
    _write_new(folder, files_under(load_assignment(original).folder))
    return load_assignment(folder)


def _with_needed_files(sources: Sources, folder: Path) -> Sources:
    """Add what the sources need from `folder`, and what that needs in turn."""
    present = {path.name: path for path in folder.iterdir() if path.is_file()}
    files = list(sources.files)
    for file in files:
        for name in LANGUAGES[sources.language].needed_beside(file):
            if name in present and all(name != known.path for known in files):
                files.append(SourceFile(name, present[name].read_bytes()))
    return replace(sources, files=tuple(files))


def _require_no_assignment(folder: Path) -> None:
    if (folder / SETTINGS_FILE).exists():
        raise InputError(f"{folder} already holds an assignment. Give a new folder.")


def _write_new(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        path = folder / name
        if path.exists() and not (path.is_file() and path.read_bytes() == data):
            raise InputError(f"{path} would be overwritten. Move it, or give a new folder.")
    save_files(folder, files)


def _slug(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name.replace("ı", "i")).encode("ascii", "ignore")
    return re.sub(r"[^a-z0-9_]+", "-", plain.decode().lower()).strip("-_")
