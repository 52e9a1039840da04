"""Names that belong to the standard library, or to Linux's C library."""


def _words(*lines: str) -> frozenset[str]:
    return frozenset(" ".join(lines).split())


SLOW_HEADERS = _words(
    "algorithm array bits/stdc++.h chrono cmath fstream iomanip iostream map random set sstream",
    "thread vector",
)
_C_HEADERS = _words(
    "assert ctype errno float limits locale math signal stddef stdint stdio stdlib string time",
    "wchar",
)
STANDARD_HEADERS = SLOW_HEADERS | _words(
    "bitset deque exception functional ios istream iterator limits list locale memory numeric",
    "ostream queue stack stdexcept string tuple unordered_map unordered_set utility",
    *(f"c{name} {name}.h" for name in _C_HEADERS),
)

# Declared on Linux by the headers that every program includes, but free in Visual Studio.
LINUX_NAMES = _words(
    "access alarm basename clock daylight dup ffs finite gamma getw index j0 j1 jn kill link nice",
    "pause pipe random read rindex round select signal sleep srandom sync time timezone uint",
    "ulong ushort wait write y0 y1 yn",
)
# What the C++ library takes from the C library, among names that a student's global may have.
LIBRARY_CALLS = LINUX_NAMES | _words(
    "chdir close getcwd getentropy gettext iconv ioctl mkdir open poll sendfile stat symlink",
    "syscall truncate writev",
)
LINUX_MACROS = _words("BIG_ENDIAN LINE_MAX LITTLE_ENDIAN M_E M_PI NAME_MAX PATH_MAX")

# Likely names for a student's global that shims/implicit.inc brings into namespace std.
IMPLICIT_NAMES = _words(
    "array beta count function generate merge partition remove replace sample search shuffle sort",
    "transform tuple unique",
)
