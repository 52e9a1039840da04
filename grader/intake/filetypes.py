"""What a file is, going by its name."""

import re

from grader.filenames import suffix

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


def is_archive(path: str) -> bool:
    """Whether it is named as an archive of any format."""
    return suffix(path) == ZIP or suffix(path) in OTHER_ARCHIVES


def is_program(path: str) -> bool:
    """Whether it is named as source code, in a language that is graded or in another."""
    return suffix(path) in LANGUAGES


def is_header(path: str) -> bool:
    """Whether it is named as a file that source code includes."""
    return suffix(path) in CPP_HEADERS
