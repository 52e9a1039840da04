"""What a file is, going by its name."""

import re

CPP_SOURCES = frozenset({".cpp", ".cc", ".cxx", ".c++", ".cp"})
CPP_HEADERS = frozenset({".h", ".hpp", ".hh", ".hxx", ".h++", ".inl", ".inc", ".ipp", ".tpp"})
CPP = CPP_SOURCES | CPP_HEADERS | {".c"}
"""All that a C++ program may be made of."""
PYTHON = ".py"
PROJECT = ".vcxproj"
ZIP = ".zip"
OTHER_ARCHIVES = frozenset(
    {".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".zipx", ".cab", ".arj"}
)
LANGUAGES = {
    **dict.fromkeys(CPP_SOURCES, "C++"),
    PYTHON: "Python",
    ".ipynb": "a Jupyter notebook",
    ".c": "C",
    ".cs": "C#",
    ".go": "Go",
    ".java": "Java",
    ".js": "JavaScript",
    ".kt": "Kotlin",
    ".rs": "Rust",
    ".swift": "Swift",
}

_GENERATED = re.compile(
    r"""\.(?!\.$).* | __MACOSX | Thumbs\.db | desktop\.ini | ~\$.*
    | ipch | .*\.tlog | vcpkg_installed | Generated\ Files
    | DerivedData | .*\.(xcodeproj|xcworkspace|dSYM|noindex|framework)
    | CMakeFiles | cmake-build-.* | tempCodeRunnerFile\..*
    | __pycache__ | site-packages | venv | node_modules""",
    re.VERBOSE | re.IGNORECASE,
)


def is_generated(name: str) -> bool:
    """Whether a file or folder of this name is a system's or a tool's own."""
    return _GENERATED.fullmatch(name) is not None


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


def is_archive(path: str) -> bool:
    """Whether it is named as an archive of any format."""
    return suffix(path) == ZIP or suffix(path) in OTHER_ARCHIVES


def without_copy_mark(name: str) -> str:
    """A stem without what browsers and file managers add to a copy: `a (1)`, `a - Copy`."""
    return re.sub(r"(?i)( ?\(\d+\)|( -)? (copy|kopya|kopyası)( \d+)?| \d)+$", "", name)
