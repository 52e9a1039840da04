import pytest
from msgspec.structs import replace

from grader.analysis import review
from grader.model.assignment import Assignment
from grader.model.settings import Style
from tests.analysis.classes import INDEPENDENT, REWRITTEN, program
from tests.corpus import SOLUTIONS


@pytest.fixture
def notes(minesweeper):
    def examine(*arguments, assignment=minesweeper, **options):
        notes = review(program(*arguments, **options), assignment).style
        return {note.id: note for note in notes}

    return examine


def test_a_tidy_program_passes_every_point(notes):
    assert {id_: note.ok for id_, note in notes(SOLUTIONS["structs"]).items()} == {
        "name-comment": True,
        "nested-vector": True,
        "comments": True,
        "indentation": True,
        "short-names": True,
        "long-functions": True,
        "duplication": True,
    }


@pytest.mark.parametrize(
    ("opening", "name"),
    [
        ("// Deniz Ornek", "Deniz Ornek"),
        ("// deniz ornek 28123", "deniz ornek"),
        ("// CS204 HW1 - IŞIL ÇAĞLAYAN", "IŞIL ÇAĞLAYAN"),
        ("/*\n * Minesweeper\n * Author: deniz\n */", "deniz"),
        ("//  main.cpp\n//  Created by Mary-Jane O'Neil on 3.10.2025.", "Mary-Jane O'Neil"),
        ("#include <vector>\nusing namespace std;\n// Can Bozdemir", "Can Bozdemir"),
        ("// Mine Aksu, homework 1", "Mine Aksu"),
        ("// This game was done by Ada Okafor for the course", "Ada Okafor"),
        ("// deniz_Ornek_Deniz_hw1.cpp", "Ornek Deniz"),
    ],
)
def test_a_name_is_found_and_quoted(notes, opening, name):
    note = notes(f"{opening}\nint main() {{}}\n")["name-comment"]
    assert note.ok
    assert f'"{name}"' in note.summary


@pytest.mark.parametrize(
    "opening",
    [
        "",
        "// Minesweeper Game",
        "// Mine Sweeper",
        "// CS204 Advanced Programming, Homework 1\n// Sabanci University",
        "// ConsoleApplication1.cpp : This file contains the 'main' function. Program execution",
        "// Name:\n// Student ID:",
        "// File name: sweeper.cpp",
        "// prints the board",
        "// Counts Neighbour Bombs",
        "// RandGen Dice;",
        'const char *who = "Deniz Ornek";',
        "void first() {}" + "\n" * 30 + "// Deniz Ornek",
    ],
)
def test_other_openings_are_not_a_name(notes, opening):
    assert not notes(f"{opening}\nint main() {{}}\n")["name-comment"].ok


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("std::vector< std::vector<int> > board;", (1,)),
        ("typedef vector<int> Row;\ntypedef vector<Row> Board;\nBoard board;", (3,)),
        ("using Row = std::vector<char>;\nstruct Game {\nvector<Row> rows; };", (3,)),
        ("#define ROW vector<int>\nvector<ROW> board;", (2,)),
        ("template <class T> using List = vector<T>;\nList<List<int>> board;", (2,)),
        ("int main() { auto board = vector<vector<int>>(3); }", (1,)),
        ("int main() { vector board(3, vector<int>(4)); }", (1,)),
        ('// vector<vector<int>> board;\nstring text = "vector<vector<int>>";', ()),
        ("vector<int> cells; vector<string> rows; int board[9][9];", ()),
        ("typedef vector<vector<int>> Unused;", ()),
        ("typedef Second First; typedef First Second; First loop;", ()),
    ],
)
def test_vector_of_vectors(notes, source, lines):
    note = notes(source)["nested-vector"]
    assert (note.ok, note.lines) == (bool(lines), lines)


def test_a_typedef_may_be_in_a_header(notes):
    found = notes("vector<Row> board;", {"row.h": "typedef vector<int> Row;"})
    assert found["nested-vector"].ok


def test_the_header_disabled_code_and_trailing_tips_are_not_comments(notes):
    body = "    total += 1;\n" * 12
    source = f"// Deniz Ornek\nint main() {{\n    // total = 0;\n{body}}}\n// Run program: F5\n"
    assert (notes(source)["comments"].ok, notes(source)["comments"].lines) == (False, (2,))
    assert notes(source.replace("total = 0;", "count the moves"))["comments"].ok


@pytest.mark.parametrize("name", [*INDEPENDENT])
def test_widths_and_brace_styles_are_free(notes, name):
    assert notes(INDEPENDENT[name])["indentation"].ok


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("\tone();\n    two();\n\tthree();", ()),
        ("  one(1,\n         2);\n#if A\n  two();\n#endif\nend:\n  three();", ()),
        ("  switch (key) {\n  case 1:\n    one();\n  default: {\n    two();\n  }\n  }", ()),
        ("  struct Cell {\n    public:\n      int count;\n  };\n  one();", ()),
        ("  switch (key) {\n  case 1:\n    {\n      one();\n    }\n  }\n  two();", ()),
        ("    one();\n      two();\n    three();", (3,)),
        ("    one();\n    if (done)\n    two();", (4,)),
        ("    one();\n  if (done) {\n        two();\n    }\n    three();", (3,)),
        ("one();\ntwo();", (2, 3)),
    ],
)
def test_indentation_names_the_stray_lines(notes, body, lines):
    note = notes(f"int main() {{\n{body}\n}}\n")["indentation"]
    assert (note.ok, note.lines) == (not lines, lines)


def test_one_letter_names_are_free_only_for_loops(notes):
    note = notes(
        "int g;\n"
        "void show(int &r) {\n"
        "  int i, k = 0;\n"
        "  for (i = 0; i < 3; i++) for (int j = 0; j < 3; j++) for (auto c : text) {}\n"
        "  while (k < 3) k++;\n"
        "  vector<int> v(3);\n"
        "}\n"
        "void other() { int i = 5; }\n"
    )["short-names"]
    assert note.lines == (1, 2, 6, 8)
    assert "g, r, v, i." in note.summary


def test_long_functions_are_counted_in_lines_of_their_own_code(notes, minesweeper):
    def source(lines):
        free = '  // why\n\n  cout << "How many bombs: " << endl;\n' * 30
        return f"\nvoid play() {{\n{free}" + "  step();\n" * (lines - 2) + "}\n"

    assert notes(source(80))["long-functions"].ok
    note = notes(source(81))["long-functions"]
    assert (note.ok, note.lines) == (False, (2,))
    assert "play (81)" in note.summary
    settings = replace(minesweeper.settings, style=Style(function_lines=81))
    found = notes(source(81), assignment=Assignment(minesweeper.folder, settings))
    assert found["long-functions"].ok
    assert "nested-vector" not in found


def test_a_block_repeated_under_other_names_is_found(notes):
    block = """void count(Grid &grid) {
      for (int i = 0; i < rows; i++)
        for (int j = 0; j < cols; j++)
          if (grid[i][j].mine && !grid[i][j].open)
            total += grid[i][j].value * 2;
    }\n"""
    assert notes(block)["duplication"].ok
    note = notes(block + block.replace("grid", "other"))["duplication"]
    assert note.lines == (1, 7)
    assert "lines 7-11 (as lines 1-5)" in note.summary


def test_required_messages_and_tables_are_not_duplication(notes, minesweeper):
    lines = "\n".join(minesweeper.settings.messages.values()).split("\n")
    printing = "".join(f'cout << "{line}" << endl;\n' for line in lines)
    table = "int table[] = {\n" + "0, 1, -1, 0, 1,\n" * 40 + "};"
    assert notes(f"void one() {{{printing}}}\nvoid two() {{{printing}}}{table}")["duplication"].ok


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1254"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_encodings_and_line_ends_change_nothing(notes, encoding, line_end):
    source = "// Işıl Çağlayan\n// \f\n" + REWRITTEN["structs"]
    assert notes(source.replace("\n", line_end).encode(encoding)) == notes(source)


def test_a_note_points_into_the_file_with_most_faults(notes):
    note = notes("int a;", {"src/game.h": "\nint b;\nint c;"})["short-names"]
    assert (note.file, note.lines) == ("src/game.h", (2, 3))
    assert "See also main.cpp." in note.summary


def test_python_gets_the_notes_that_apply(notes):
    source = (
        '"""Deniz Ornek"""\n'
        "def total(n):\n"
        '    """Add up."""\n'
        "    for i in range(n):\n"
        "      print(i)\n"
        "    s = 0\n" + "    print(n)\n" * 80
    )
    found = notes(source, language="python")
    assert {id_: note.lines for id_, note in found.items() if not note.ok} == {
        "indentation": (5,),
        "short-names": (2, 6),
        "long-functions": (2,),
    }
    assert "nested-vector" not in found
