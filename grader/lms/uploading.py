"""What the files to upload have in common, whichever LMS they go to."""

import io
import re
import zipfile
from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Decimal

from grader.model.results import StudentResult
from grader.spreadsheet import parse_number

_LARGEST_MAXIMUM = 1e6


def parse_maximum(cell: str) -> float | None:
    """The grade that the LMS takes for full marks. None also for `1,000`, which may be 1."""
    maximum = parse_number(cell)
    is_ambiguous = re.fullmatch(r"[1-9][.,]\d00", cell.strip())
    return maximum if maximum and 0 < maximum <= _LARGEST_MAXIMUM and not is_ambiguous else None


def scaled_score(student: StudentResult, maximum: float | None) -> float | None:
    """The score out of the LMS's `maximum`, to two decimals. None if it may not be uploaded."""
    if student.score is None or not student.is_final:
        return None
    full_marks = Decimal(str(student.max_score))
    scaled = Decimal(str(student.score)) * Decimal(str(maximum or full_marks)) / full_marks
    return float(scaled.quantize(Decimal("0.01"), ROUND_HALF_UP))


def zip_bytes(files: Mapping[str, bytes]) -> bytes:
    """A zip that is the same for the same files."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            info = zipfile.ZipInfo(name)  # It has a fixed date.
            info.external_attr = 0o644 << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return data.getvalue()
