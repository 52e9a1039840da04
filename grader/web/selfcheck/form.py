"""The files of an upload form, under names that are safe to store. None of them is opened."""

import re
from typing import IO

from flask import Request
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from grader.web.selfcheck import limits

TOO_LARGE = (
    f"An upload may have {limits.UPLOAD_MB} MB and {limits.UPLOAD_FILES} files at most. Send only "
    "your source files: Visual Studio's .vs, Debug and x64 folders are not needed."
)


def uploaded_files(request: Request) -> dict[str, IO[bytes]]:
    """The field `file`. Names stay as the student gave them, since packaging is judged by them."""
    request.max_form_parts = limits.UPLOAD_FILES
    try:
        parts = request.files.getlist("file")
    except RequestEntityTooLarge as error:
        raise RequestEntityTooLarge(TOO_LARGE) from error
    files: dict[str, IO[bytes]] = {}
    for part in parts:
        if not part.filename:
            continue
        name = _plain_name(part.filename)
        if name in files:
            raise BadRequest(f"Two of the files are named {name}. Send a zip instead.")
        files[name] = part.stream
    if not files:
        raise BadRequest(
            "No file came. Choose your zip or your source files. A script must send them as the "
            "multipart field `file`, with their names in UTF-8."
        )
    return files


def _plain_name(given: str) -> str:
    name = re.split(r"[/\\]", given)[-1]
    if len(name.encode()) > limits.NAME_BYTES:
        raise BadRequest(f"The name {name[:60]}... is over the limit of {limits.NAME_BYTES} bytes.")
    if not name.strip(".") or re.search(r"[\x00-\x1f]", name):
        raise BadRequest(f"{given[:60]!r} cannot be a file's name. Rename the file.")
    return name
