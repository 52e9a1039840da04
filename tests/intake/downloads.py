"""Building uploads, Moodle downloads and worksheets."""

import csv
import io
import stat
import struct
import zipfile
import zlib

MAIN = b"#include <iostream>\nint main() { std::cout << 1; }\n"
RIGHT = "deniz_Ornek_Deniz_hw1"
SUBMITTED = "Submitted for grading"

ENGLISH = (
    "Identifier",
    "Full name",
    "Email address",
    "Status",
    "Grade",
    "Maximum Grade",
    "Grade can be changed",
    "Last modified (submission)",
    "Last modified (grade)",
    "Feedback comments",
)
TURKISH = (
    "Tanımlayıcı",
    "Tam adı",
    "E-posta adresi",
    "Durum",
    "Not",
    "Enyüksek not",
    "Not değiştirilebilir",
    "Son düzenleme (gönderim)",
    "Son düzenleme (not)",
    "Geribildirim yorumları",
)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """A zip of `files`: bytes by name, or by ZipInfo."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content, method)
    return data.getvalue()


def right_zip(stem=RIGHT, source=MAIN):
    """One upload that follows every rule, as {name: bytes}."""
    return {f"{stem}.zip": zipped({f"{stem}.cpp": source})}


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def with_password(archive):
    """Mark a zip's first member as encrypted, which zipfile cannot do."""
    data = bytearray(archive)
    data[6] |= 1
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


def legacy_zip(name, encoding, content=MAIN):
    """A zip whose one name is in a code page, which zipfile cannot write."""
    raw = name.encode(encoding)
    return zipped({"#" * len(raw): content}).replace(b"#" * len(raw), raw)


def with_method(name, compressed, method, content):
    """A zip of one member that is said to be `content`, compressed by a method zipfile lacks."""
    data = bytearray(zipped({name: compressed}, zipfile.ZIP_STORED))
    for start in (8, data.rindex(b"PK\x01\x02") + 10):
        struct.pack_into("<H", data, start, method)
        struct.pack_into(
            "<III", data, start + 6, zlib.crc32(content), len(compressed), len(content)
        )
    return bytes(data)


def deflate64(text, repeats):
    """`text`, and its last byte 60,000 times for each repeat: a length only Deflate64 has."""
    literals = "".join(f"{0x30 + byte:08b}" for byte in text)
    repeat = "11000101" + f"{60_000 - 3:016b}"[::-1] + "00000"
    bits = "110" + literals + repeat * repeats + "0000000"
    return int(bits[::-1], 2).to_bytes((len(bits) + 7) // 8, "little")


def write_tree(folder, files):
    """Write `files` below `folder`. A name that ends in a slash is a folder."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = folder / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(content)
    return folder


def moodle(name, number, files, separator="/"):
    """One student's entries. The separator is `/` from 4.1 on, `_/` before, and `_` if flat."""
    prefix = f"{name}_{number}_assignsubmission_file{separator}"
    return {prefix + file: content for file, content in files.items()}


def row(number, name, status=SUBMITTED, date="-", maximum="100.00", email="", grade="", comment=""):
    return [f"Participant {number}", name, email, status, grade, maximum, "Yes", date, "-", comment]


def write_csv(path, rows, delimiter=",", encoding="utf-8-sig"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    path.write_bytes(text.getvalue().encode(encoding))
    return path


def read_csv(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
