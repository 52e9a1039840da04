"""In these programs, `@` ends each line that a rule must point at."""

import pytest
from msgspec.structs import replace

from grader.analysis import review
from grader.analysis.rules import CONSTRUCTS
from grader.model.assignment import Assignment
from grader.model.settings import SourceRule
from tests.analysis.classes import INDEPENDENT, program


@pytest.fixture
def checked(minesweeper, tmp_path):
    def check(source, others=None, *, forbid=(), require=(), language="cpp", **settings):
        rules = [SourceRule(forbid=n) for n in forbid] + [SourceRule(require=n) for n in require]
        settings = replace(minesweeper.settings, source_rules=tuple(rules), **settings)
        sources = program(source.replace("@", ""), others, language)
        return review(sources, Assignment(tmp_path, settings))

    return check


def rules(breaches):
    return [breach.rule for breach in breaches]


OWN_NAMES = """
#include "stack.h"
#define PUSH(queue) queue.push(1)
struct Node { Node *list; int queue; };
class stack { public: stack(); void sort(); int vector; };
stack::stack() : vector(0) { sort(); }
void stack::sort() { if (vector < 3 && vector > (1)) this->sort(); }
void show(Node *list, int set);
int map(int deque) { return deque; }
enum Kind { array };
int main() {
  stack Stack; Node list; int queue = sizeof(list), set = map(queue); stack copy(Stack);
  if (queue < set) list.list->queue = array;
  for (auto deque : list) Stack.sort();
  PUSH(Stack);
}"""
NOT_CODE = """
// vector<int> goto friend
/* #include <vector> */
#define NOTE "vector<int> goto" // friend
#define NEVER_USED goto end
#if 0
#include <vector>
it's prose, with a { and goto
#ifdef X
#endif
#elif 1
const char *text = R"(vector<int> " goto)";
#else
vector<int> global;
#endif
int main() { cout << "friend vector<int>"; }"""
GLOBALS = """
int count, *next;@
static string name = "x";@
namespace game { double speed; }@
const int N = 3; constexpr int M = 4; const char *TITLE = "a"; char *const TEXT = 0;
vector<int> cells(N);@
struct Cell { int mine; static int made; } spare;@
int Cell::made = 0;
int (*handler)(int);@
int *find(int); Cell make(Cell); extern int theirs; typedef int Row; enum Kind { A };
int main() { int local; static int calls; }"""
RECURSION = """
struct Node { Node *next; vector<int> items; void show(); int size() { return items.size(); } };
void Node::show() { next->show(); }@
struct Stack { Node top; int size() { return top.size(); } void show() { Node::show(); } };
void print(Node *node, int depth) {}
void print(Node *node) { print(node, 0); }
void write(int n) {} void write(string s) { write(1); }
void swap(Node &a, Node &b) { swap(a.items, b.items); }
int fact(int n, int acc = 1) { return n ? fact(n - 1) : 1; }@
bool odd(int n);
bool even(int n) { return odd(n - 1); }@
bool odd(int n) { return even(n - 1); }@
int main() { return fact(3); }"""
CLASSES = """
template <class T> class List : public Base<T> {{{inheritance}{class_}
  friend class Other;{friend}
  List(const List &other);
  List(List &&other) {{}}
  List(const T &item) {{}}
  List &operator=(const List &) = delete;
  operator bool() const {{ return true; }}{operator_overload}
  virtual void show() = 0;{virtual_method}
  void hide() override;{virtual_method}
  ~List();
}};
template <class T> List<T>::List(const List<T> &other) {{}}{copy_constructor}
template <class T> List<T>::~List() {{}}{destructor}
bool operator<(Item a, Item b) {{ return true; }}{operator_overload}
enum class Kind {{ A }}; struct Item {{ Item() {{}} }}; void operatorName() {{}}"""
IN_CLASSES = (
    "inheritance class_ friend operator_overload virtual_method copy_constructor destructor"
)

CPP = [
    (
        "Vectors",
        "#include <vector>@\nstd::vector<int> a;@\nvector<int> vector;@\nint b = vector[0];",
    ),
    ("vector", "typedef vector<int> Row;@\nusing Grid = Row[3];@\nGrid g;@\nint Row2;"),
    ("vector", "#define V vector<int>@\n\nV v;@\nauto w = std::vector{1};@"),
    ("vector", "vector<int> make();@\nint main() {\nauto v = make();@\nauto n = make().size(); }"),
    ("<vector>", "#include <bits/stdc++.h>\nvector<int> a;@"),
    ("STD::LIST", "class list {}; list mine;\nstd::list<int> theirs;@"),
    ("stack", "namespace s = std; int stack;\ns::stack<int> a;@"),
    ("algorithm", "#include <algorithm>@\nint main() { int count = 0;\nsort(a, b); }@"),
    ("sort", "struct A { void sort(); };\nint main() { A().sort();\nsort(a, b); }@"),
    ("push_back", "int main() {\nv.push_back(1); }@"),
    ("malloc", "int *p = (int *) malloc(4);@\nint mallocs;"),
    ("strlen", "int f() { int strlen = 1; return strlen; }\nint n = strlen(s);@"),
    ("conio.h", "#include <Conio.h>@"),
    ("class", "#include <string> \n#define LIST_H \nclass List {};@"),
    ("math.h", "#include <cmath>@"),
    ("string", "#include <string.h>\nstring s;@"),
    ("goto", "#define LEAVE goto end@\nint main() {\nLEAVE;@\ngoto end;@\nend: ; }"),
    ("delete", "struct A { A() = delete; };\nvoid f() { delete p; }@"),
    (
        "array",
        "int main(int n, char *v[]) {\nint a[3];@\np = new int[3];@\narray<int, 2> b;@\na[0]; }",
    ),
    ("pointer", "int main(int n, char **v) {\nint *p;@\nn = n * n; }"),
    ("loops", "void f() {\ndo {} while (0);@\n}"),
    ("lambda", "auto f = [] {};@"),
    ("using namespace std", "using namespace std;@\nusing std::cout;"),
    ("stl", "string s;\nmap<int, int> m;@"),
    ("globals", GLOBALS),
    ("recursion", RECURSION),
    *(
        (name.strip("_"), CLASSES.format_map({n: "@" * (n == name) for n in IN_CLASSES.split()}))
        for name in IN_CLASSES.split()
    ),
]
PYTHON = [
    ("numpy", "import numpy as np@\nnp.zeros(3)@\nnumpy_like = 'numpy'  # numpy"),
    ("math.sqrt", "from math import sqrt as root, pi@\nroot(2)@\npi"),
    ("math.sqrt", "from math import *\nsqrt(2)@"),
    ("sorted", "def f(sorted): return sorted\nf(sorted=1)\nprint(f'{sorted(a)}')@"),
    ("sort", "a.sort()@\na.sorting()"),
    ("dict", "a = {}@\nb = dict()@\nc = [1]"),
    ("while", "while a: pass@\n'while'"),
    ("class", "class A: pass@"),
    ("inheritance", "class A(object): pass\nclass B(A): pass@"),
    ("operator-overload", "class A:\n def __init__(s): pass\n def __lt__(s, o): pass@"),
    ("global", "MAX = []\nsize = 3\nseen = []@\nn = 0\ndef f():\n global m@\n seen.add(size, MAX)"),
    ("recursion", "def f(): f()@\nclass A:\n def pop(self): self.a.pop()\n def g(self): self.g()@"),
]


@pytest.mark.parametrize(
    ("language", "name", "source"),
    [*(("cpp", *case) for case in CPP), *(("python", *case) for case in PYTHON)],
    ids=lambda value: value[:20],
)
def test_a_construct_is_found_on_its_lines_only(checked, language, name, source):
    result = checked(source, forbid=[name], require=[name], language=language)
    [breach] = result.breaches
    marked = [n for n, line in enumerate(source.split("\n"), 1) if line.endswith("@")]
    assert (breach.rule, [place.first for place in breach.places]) == (name, marked)
    assert f"main.{'py' if language == 'python' else 'cpp'} line {marked[0]}" in breach.summary
    assert not result.unchecked


@pytest.mark.parametrize(
    ("source", "names"),
    [
        (OWN_NAMES, ["list", "stack", "queue", "vector", "set", "map", "deque", "sort", "stl"]),
        (OWN_NAMES, ["std::list", "<stack>", "algorithm", "array"]),
        (NOT_CODE, ["vector", "<vector>", "goto", "friend", "global-variable"]),
        ("int main() {}", list(CONSTRUCTS)),
    ],
    ids=lambda value: value[0],
)
def test_what_only_looks_like_a_construct_breaks_no_ban_and_meets_no_need(checked, source, names):
    result = checked(source, forbid=names)
    assert (result.breaches, result.unchecked) == ((), ())
    assert rules(checked(source, require=names).breaches) == names


def test_doubt_goes_the_students_way(checked):
    source = "struct Stack { void show() { for (auto c : kids) c.show(); } };\nvoid printAll() {}"
    names = ["class", "recursion", "Stack", "printall"]
    assert checked(source, forbid=names, require=names).breaches == ()
    assert rules(checked("#include <vector>", require=["vector", "<vector>"]).breaches) == [
        "vector"
    ]


def test_real_programs_are_checked_for_every_construct(checked):
    for source in INDEPENDENT.values():
        result = checked(source, forbid=[*CONSTRUCTS, "goto"])
        assert "loop" in rules(result.breaches) and not result.unchecked


def test_the_courses_code_is_not_held_against_the_student(checked, tmp_path):
    library = "#include <vector>\nclass stack { friend class A; };\n"
    (tmp_path / "provided").mkdir()
    (tmp_path / "provided" / "stack.h").write_text(library)
    (tmp_path / "provided" / "start.cpp").write_text("#include <vector>\nint main() {}\n")
    others = {"Stack.h": f"{library}vector<int> old;", "copy.h": library}
    names = ["vector", "friend", "stack"]
    result = checked("#include <vector>\nint main() { stack s; }", others, forbid=names)
    assert (result.breaches, result.unchecked) == ((), ())
    filled_in = {"stack.h": f"{library}int f() {{ return f(); }}"}
    assert rules(checked("", filled_in, require=["friend", "recursion"]).breaches) == ["friend"]


@pytest.mark.parametrize("driver", ["main.cpp", "driver.cpp"])
def test_what_a_driver_replaces_is_left_out(checked, tmp_path, driver):
    (tmp_path / driver).write_text("#include <vector>\nint main() { goto end; }")
    own = {"list.h": "class List {};", "list.cpp": "// Deniz Ornek\nvoid List::add() { goto a; }"}
    tester = "#include <vector>\nint main() { vector<int> v(3); v[0] = v[1] + v[2] * v[0]; }"
    result = checked(tester, own, forbid=["vector", "goto"], drivers=(driver,))
    assert [(b.rule, b.places[0].file) for b in result.breaches] == [("goto", "list.cpp")]
    assert "main.cpp" not in result.fingerprints.paths
    assert {note.id for note in result.style if note.ok} >= {"name-comment", "short-names"}


def test_a_class_written_into_a_copy_of_the_driver_is_the_students(checked, tmp_path):
    driver = "#include <vector>\nvoid test() { vector<int> v; List l; }\nint main() { test(); }\n"
    (tmp_path / "main.cpp").write_text(driver)
    source = f"class List {{ friend class A; }};\n{driver}"
    result = checked(source, forbid=["vector", "friend"], require=["class"], drivers=("main.cpp",))
    assert (rules(result.breaches), result.unchecked) == (["friend"], ())


def test_valid_code_that_the_parser_does_not_know_is_still_checked(checked):
    source = """#include <iostream>;
    void f(Point at = {0, 0}) { a = new int*[3]; b = new (nothrow) Node<T> **[n](); c = new A *;
      delete[] *a; delete [] (b); n = unsigned int(3); d =\xa0new int[n * (m)]; }\x1a"""
    result = checked(source, forbid=["goto"], require=["array", "new", "delete", "class"])
    assert (rules(result.breaches), result.unchecked) == (["class"], ())


@pytest.mark.parametrize(
    "source",
    [
        "int main() { goto end; }} int local; if (( {",
        f"int main() {{ goto end; }} /*{' ' * 200_000}*/ class A {{}};",
    ],
    ids=["damaged", "huge"],
)
def test_source_that_cannot_be_parsed_is_neither_accused_nor_passed(checked, source):
    result = checked(source, forbid=["goto", "globals"], require=["class"])
    assert (rules(result.breaches), rules(result.unchecked)) == (["goto"], ["globals", "class"])
    assert result.style[-1].id == "rules-unchecked"
    assert "requires a class was not checked: main.cpp could not be" in result.style[-1].summary


def test_another_languages_construct_is_not_required(checked):
    names = ["vector", "<vector>", "virtual-method"]
    result = checked("a = 1", forbid=names, require=names, language="python")
    assert (result.breaches, rules(result.unchecked)) == ((), names)
