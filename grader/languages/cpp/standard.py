"""The keywords and the library names that source rules must tell from a student's own."""


def _words(*lines: str) -> frozenset[str]:
    return frozenset(" ".join(lines).split())


KEYWORDS = _words(
    "asm auto bool break case catch char const const_cast constexpr continue decltype default",
    "delete do double dynamic_cast else enum explicit extern float for friend goto if inline int",
    "long mutable namespace new noexcept nullptr operator private protected public register",
    "reinterpret_cast return short signed sizeof static static_cast struct switch template this",
    "throw try typedef typeid typename union unsigned using virtual void volatile while",
)
CONTAINERS = _words(
    "array deque forward_list list map multimap multiset priority_queue queue set stack",
    "unordered_map unordered_multimap unordered_multiset unordered_set vector",
)
_SMART_POINTERS = _words("shared_ptr unique_ptr weak_ptr")
TEMPLATES = CONTAINERS | _SMART_POINTERS | _words("bitset optional pair tuple")
_FILE_STREAMS = _words("fstream ifstream ofstream")
TYPES = TEMPLATES | _FILE_STREAMS | _words("mutex regex string thread")

DECLARED_IN = {
    **{name: frozenset([name]) for name in _words("array bitset deque forward_list list stack")},
    **{name: frozenset([name]) for name in _words("mutex optional regex string thread vector")},
    **{f"{kind}map": _words(f"{kind}map {kind}multimap") for kind in ("", "unordered_")},
    **{f"{kind}set": _words(f"{kind}set {kind}multiset") for kind in ("", "unordered_")},
    "algorithm": _words(
        "all_of any_of binary_search copy count count_if fill find find_if for_each lower_bound",
        "max_element merge min_element next_permutation none_of nth_element partial_sort",
        "partition random_shuffle remove_if replace reverse rotate search shuffle sort stable_sort",
        "transform unique upper_bound",
    ),
    "conio.h": _words("_getch _kbhit getch kbhit"),
    "fstream": _FILE_STREAMS,
    "iomanip": _words("setfill setprecision setw"),
    "memory": _SMART_POINTERS | _words("make_shared make_unique"),
    "numeric": _words("accumulate iota"),
    "queue": _words("priority_queue queue"),
    "sstream": _words("istringstream ostringstream stringstream"),
    "tuple": _words("make_tuple tuple"),
}
"""By header. One header often brings in another, so using these names counts as using theirs."""

C_HEADERS = _words("assert ctype errno float limits locale math signal stdio stdlib string time")
"""Each is both `<math.h>` and `<cmath>`."""
KNOWN_BY_STEM = _words("conio ctype math pthread stdio stdlib unistd windows")
"""Headers that a TA may name without the `.h`, since the word means nothing else."""

STANDARD_NAMES = frozenset().union(
    KEYWORDS,
    TYPES,
    DECLARED_IN,
    *DECLARED_IN.values(),
    _words("calloc cin cout exit free getline malloc max min printf realloc remove scanf swap"),
)
