"""What Visual Studio accepts builds, and means the same. Many habits share one program."""

import pytest

from grader.build.errors import BuildError
from tests.languages.building import COMPILERS, built, crash_of, line_of, play

# Declarations, and a condition that holds. Each line is a habit of its own.
LANGUAGE = {
    "pure with a body": ("struct P { virtual int f() const = 0 { return 1; } };", "1"),
    "pure by NULL": ("struct Q { virtual int f() = NULL; };", "1"),
    "sealed": (
        "class S1 abstract { public: virtual int f() abstract; };\n"
        "struct S2 sealed : S1 { int f() sealed { return 2; } };",
        "S2().f() == 2",
    ),
    "super": (
        "struct U1 { int f() { return 1; } };\n"
        "struct U2 : public U1 { int f() { return __super::f() + 1; } };",
        "U2().f() == 2",
    ),
    "keywords": (
        "__declspec(noinline) int __stdcall k1() { return 1; }\n"
        "__forceinline int k2() { return 1; }",
        "k1() == k2()",
    ),
    "two-word cast": (
        "int cast(double x) { return unsigned int(x) + long long(x); }",
        "cast(1.5) == 2",
    ),
    "i64": ("long long large = 1i64 << 40;", "large > 1 << 30"),
    "literal": ("int first(char* text) { return *text; }", "first(\"a\") == 'a'"),
    "two literals": ('char* pick(bool b) { return b ? "a" : "b"; }', "*pick(0) == 'b'"),
    "NULL": ("int n(int) { return 1; }\nint n(char*) { return 2; }", "n(NULL) == 1"),
    "null pointers": (
        "int* none() { return false; }\nbool is(char* p) { return p == '\\0'; }\n"
        "bool some(int* p) { return p > 0; }",
        "!some(none()) && is(0)",
    ),
    "enum": (
        "enum Suit;\nint value(Suit s) { return s; }\nenum Suit { Club, Heart };",
        "value(Heart)",
    ),
    "goto": ("int jump() { goto end; int x = 1; end: return 2; }", "jump() == 2"),
    "pointer to int": ("int low(void* p) { return (int)p; }", "low(0) == 0"),
    "nameless struct": (
        "struct O { O() : n(3) {} int n; };\nstruct Holder { struct { O o; }; };",
        "Holder().o.n == 3",
    ),
    "debug new": (
        "#include <crtdbg.h>\n#define DBG_NEW new (_NORMAL_BLOCK, __FILE__, __LINE__)\n"
        "int* made() { _CrtSetDbgFlag(_CRTDBG_ALLOC_MEM_DF); return DBG_NEW int(4); }",
        "*made() == 4 && !_CrtDumpMemoryLeaks()",
    ),
    "debug new only in debug builds": (
        "#ifdef _DEBUG\n#define DEBUG_NEW new (_CLIENT_BLOCK, __FILE__, __LINE__)\n#endif",
        "*DEBUG_NEW int(5) == 5",
    ),
    "C library": (
        "#include <direct.h>\n#include <dos.h>\n#include <io.h>\n#include <malloc.h>\n"
        "#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n"
        "bool c() { char a[9], b[9], d; int n; tm t; time_t zero = 0; localtime_s(&t, &zero);\n"
        '  sscanf_s("ab 7 % c", "%s %d %% %c", a, (unsigned)_countof(a), &n, &d, 1);\n'
        '  strncpy_s(b, a, _TRUNCATE); strcat_s(b, "c"); _itoa_s(-n, a, 10); _strupr_s(b);\n'
        '  _setmode(_fileno(stdout), _O_TEXT); _mkdir("d");\n'
        "  return !strcmp(_strrev(b), \"CBA\") && atoi(a) == -7 && d == 'c' && t.tm_year < 71; }",
        'c() && !_access("d", 0)',
    ),
    "I64": (
        'int digits() { char a[30]; return sprintf(a, "%I64d", 1LL << 40); }',
        "digits() == 13",
    ),
}
BOX = """template <class T> struct Box {
  struct Item { T value; };
  template <int N> int get() { return N; }
};"""
TEMPLATES = {
    "typename": (
        "template <class T> struct T1 { struct Node {}; Node* top(); Box<T>::Item item; };\n"
        "template <class T> T1<T>::Node* T1<T>::top() { return 0; }",
        "!T1<int>().top()",
    ),
    "typename of a parameter": (
        "template <class T> int t2(T, Box<T>::Item item) { return item.value; }",
        "t2(1, Box<int>::Item{2}) == 2",
    ),
    "typename of a pointer": (
        "template <class T> int t3() {\n  Box<T>::Item* item = new Box<T>::Item();\n"
        "  return item->value; }",
        "t3<int>() == 0",
    ),
    "template": (
        "template <class T> int t4(Box<T> box) { return box.get<4>(); }",
        "t4(Box<int>()) == 4",
    ),
    "dependent base": (
        "template <class T> class B1 { protected: T size, *at; typedef T Kind;\n"
        "  public: B1() : size(5) {} virtual int half() { return 1; } };\n"
        "template <class T> class B2 : public B1<T> {};\n"
        "template <class T> class B3 : public B2<T> { Kind own; public: int all(); };\n"
        "template <class T> int B3<T>::all() { at = &size; return *at + half(); }",
        "B3<int>().all() + B3<int>().half() == 7",
    ),
    "friend template": (
        "template <class T> class F1 { T n = 6;\n"
        "  template <class T> friend T peek(const F1<T>& f); };\n"
        "template <class T> T peek(const F1<T>& f) { return f.n; }",
        "peek(F1<int>()) == 6",
    ),
    "friend specialisation": (
        "template <class T> class F2 { T n = 7;\n"
        "  friend int operator<< <>(int a, const F2<T>& f);\n};\n"
        "template <class T> int operator<<(int a, const F2<T>& f) { return f.n; }",
        "1 << F2<int>() == 7",
    ),
    "temporaries": (
        "struct V { int n; V(int n) : n(n) {} V& operator=(V& v) { n = v.n; return *this; }\n"
        "  V operator+(V& v) { return V(n + v.n); } };\n"
        "int of(V& v = V(9)) { return v.n; }\n"
        "int sums() { V a(1); /* ş */ a = a + (a + a);\n\tV& kept = a + a; of(V(0));\n"
        "  return of(kept +\n    a); }",
        "sums() == 9 && of() == 9",
    ),
}
LIBRARY = {
    "string": ("int say(string& s) { return s.size(); }", 'say(string("hi")) == 2'),
    "printing a temporary": (
        "struct W {};\nostream& operator<<(ostream& out, W&) { return out; }",
        "cout << W()",
    ),
    "exception": (
        'struct Empty : public exception { Empty() : exception("empty") {} };\n'
        'struct Own : std::exception { const char* what() const { return "own"; } };\n'
        "template <class E> string thrown(E error) {\n"
        "  try { throw error; } catch (exception e) { return e.what(); } }",
        'thrown(std::exception("a")) + thrown(Empty()) == "aempty"',
    ),
    "streams": (
        'bool opens() { ifstream in("none"); bool good = in; return good || in != NULL; }\n'
        "bool reads(istream& in) { int n; return in >> n; }",
        "!opens()",
    ),
    "library base": (
        "template <class T> struct Pile : std::vector<T> { T top() { return at(size() - 1); } };\n"
        "int pile() { Pile<int> p; p.push_back(3); return p.top(); }",
        "pile() == 3",
    ),
    "default argument again": (
        "template <class T> struct D { int f(int n = 8); };\n"
        "template <class T> int D<T>::f(int n = 8) { return n; }",
        "D<int>().f() == 8",
    ),
    "tolower": (
        "string lower(string s) { transform(s.begin(), s.end(), s.begin(), tolower); return s; }",
        'lower("A") == "a"',
    ),
}
GROUPS = {
    "language": ("#include <stdio.h>", LANGUAGE),
    "templates": (f"#include <stdio.h>\n{BOX}", TEMPLATES),
    "library": (
        "#include <algorithm>\n#include <fstream>\n#include <iostream>\n#include <vector>\n"
        "using namespace std;",
        LIBRARY,
    ),
}
# Visual Studio rejects these too. The error is on the last line.
STILL_ERRORS = {
    "a number for a reference": "void f(int&) {}\nint g();\nint main() { f(g() + 1); }",
    "a private member of a base": "template <class T> class A { T n; };\n"
    "template <class T> struct B : A<T> { int f() { return n; } };",
    "a case past an initialiser": "int main() { switch (1) { case 0: int n = 1; case 1:; } }",
    "beside a temporary": "struct A {};\nvoid f(A&) {}\nint main() { f(A()); A a = 1; }",
}


def program_of(start, habits):
    declarations = [declaration for declaration, _ in habits.values()]
    tests = [f'  if (!({test})) printf("{name};");' for name, (_, test) in habits.items()]
    ending = ["  int zero = 0;", '  return printf("ok") / zero;', "}"]
    return "\n".join([start, *declarations, "int main() {", *tests, *ending])


@pytest.mark.parametrize(
    ("group", "compiler"),
    [*((group, "g++") for group in GROUPS), ("language", "clang++"), ("templates", "clang++")],
)
def test_habits_build_with_no_line_moved(group, compiler):
    source = program_of(*GROUPS[group])
    with built(source, compiler=compiler) as program:
        reply, crash = crash_of(program)
        assert reply.output == b"ok"
        assert crash.line == line_of(source, "/ zero")
        assert "microsoft_extensions" in {note.id for note in program.accommodations}


@pytest.mark.parametrize("name", STILL_ERRORS)
def test_what_visual_studio_rejects_is_a_no_build_on_the_students_own_line(name):
    lines = STILL_ERRORS[name].split("\n")
    with pytest.raises(BuildError) as raised, built(STILL_ERRORS[name]):
        pass
    assert raised.value.message.startswith(f"main.cpp:{len(lines)}: error: ")
    assert raised.value.message.endswith(lines[-1])


@pytest.mark.parametrize("compiler", COMPILERS)
def test_the_standard_is_a_setting(compiler):
    source = '#include <stdio.h>\nint main() { printf("%ld", __cplusplus / 100); }'
    with built(source, compiler=compiler, settings={"cpp_standard": 20}) as program:
        assert (play(program).output, program.accommodations) == (b"2020", ())
