"""Names and numbers, however people and their programs spell them."""

import re
import unicodedata

TURKISH_LETTERS = frozenset("çğıöşüÇĞİÖŞÜ")
_UNDECOMPOSED = str.maketrans({"ı": "i", "ß": "ss", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L"})


def unaccented(text: str) -> str:
    """`Örnek` as `Ornek`. Letters of other scripts are kept."""
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_UNDECOMPOSED))
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))


def fold(text: str) -> str:
    """`text` without the differences of case, accents and spacing."""
    return " ".join(unaccented(text).casefold().split())


def decode_name(raw: bytes) -> str:
    """A file name in UTF-8 or a Turkish code page: 857 from Explorer, 1254 from other tools."""
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        readings = [raw.decode(page, "replace") for page in ("cp857", "cp1254")]
        return max(readings, key=lambda name: sum(c in TURKISH_LETTERS for c in name))


def printable(name: str) -> str:
    """A file name with its accents composed, which macOS leaves apart, and no control codes."""
    name = unicodedata.normalize("NFC", name)
    if name.isprintable():
        return name
    return "".join(c if c.isprintable() else " " if c.isspace() else "_" for c in name)


def parse_number(text: str) -> float | None:
    """A number with a decimal point or comma, or None."""
    text = re.sub(r"[\u2010-\u2015\u2212]", "-", "".join(fold(text).split())).lstrip("'")
    text = re.sub(r"^\(([\d.,]+)\)$", r"-\1", text).replace(",", ".")
    return float(text) if re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d\d?)?", text) else None
