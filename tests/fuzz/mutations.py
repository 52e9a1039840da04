"""Damaging bytes the ways that disks, editors, spreadsheets and broken programs do."""

import re

TOKENS = (
    *(b"", b" ", b"\n", b"\r", b"\t", b"\0", b"\b", b"\x04", b"\xff", b"\xc3", b"\xef\xbb\xbf"),
    *(b'"', b"'", b",", b";", b"|", b"-", b" - ", b"_", b".", b"/", b"..", b"\\", b"*", b"="),
    *(b"[", b"]", b"{", b"}", b"(", b")", b"#", b">", b"%s", b"{0}", b"<b>", b'"""', b"[[checks]]"),
    *(b"\x1b[", b"\x1b[2J", b"\x1b[31m", b"\x1b[999999999C", b"\x1b[5A", b"\x1b]0;", b"\\u0000"),
    *(text.encode() for text in ("İ", "ı", "ß", "²", "٣", "½", "\u0301", "\u2028", "\u202e", "😀")),
)
VALUES = (
    *(b"0", b"-0", b"-1", b"00", b"0.0", b"1,5", b"1e-99", b"1e99", b"1e999", b"0x1F", b"nan"),
    *(b"inf", b"-inf", b"4294967296", b"9" * 20, b"9" * 400, b"9" * 5000, b"true", b"[]", b"{}"),
    *(b'""', b"[[]]", b"0001-01-01", b"9999-12-31T23:59:59", b"EX", "²".encode(), "٣".encode()),
)
LONGEST = 200_000


def mutated(data, chance):
    """`data` after one to four changes."""
    for _ in range(chance.choice((1, 1, 2, 4))):
        data = chance.choice(_CHANGES)(data, chance)[:LONGEST]
    return data


def with_other_bytes(data, chance):
    """The same length, so that the offsets in an archive still hold."""
    changed = bytearray(data)
    for _ in range(chance.randint(1, 4) if data else 0):
        changed[chance.randrange(len(data))] = chance.choice((0, 9, 255, chance.randrange(256)))
    return bytes(changed)


def _stretch(data, chance):
    start = chance.randint(0, len(data))
    return start, min(len(data), start + chance.choice((0, 1, 3, 12, 60)))


def _with_token(data, chance):
    start, end = _stretch(data, chance)
    return data[:start] + chance.choice(TOKENS) + data[end:]


def _with_run(data, chance):
    """Long runs find deep recursion, and patterns that take quadratic time or worse."""
    start, end = _stretch(data, chance)
    piece = data[start:end] or chance.choice(TOKENS)
    return data[:start] + piece * chance.choices((2, 40, 3000), weights=(5, 5, 1))[0] + data[end:]


def _with_value(data, chance):
    pattern = chance.choice((rb"\d+(?:\.\d+)?", rb'"[^"\n]*"', rb"(?<== ).+", rb"[A-Za-z]+"))
    found = list(re.finditer(pattern, data))
    if not found:
        return data + chance.choice(VALUES)
    start, end = chance.choice(found).span()
    return data[:start] + chance.choice(VALUES) + data[end:]


def _with_lines_moved(data, chance):
    lines = data.split(b"\n")
    line = lines.pop(chance.randrange(len(lines)))
    for _ in range(chance.choice((0, 1, 2))):
        lines.insert(chance.randint(0, len(lines)), line)
    return b"\n".join(lines)


def _cut_short(data, chance):
    return data[: chance.randint(0, len(data))]


def _in_another_encoding(data, chance):
    encoding = chance.choice(("utf-16", "utf-16-be", "utf-32", "cp1254", "cp857"))
    return data.decode(errors="replace").encode(encoding, "replace")


_CHANGES = (
    *(_with_token, _with_value) * 3,
    *(_with_run, _with_lines_moved) * 2,
    with_other_bytes,
    _cut_short,
    _in_another_encoding,
)
