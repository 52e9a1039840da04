import json
from pathlib import Path

import pytest

TO_THE_END = "import sys\nprint('Numbers:')\nprint(sum(map(int, sys.stdin)))"
POLITE_MENU = "try:\n while True: input('Choice: ')\nexcept EOFError: print('Bye')"
LINE_BY_LINE = """\
#include <iostream>
int main() {
    for (std::string line; std::getline(std::cin, line);) std::cout << line.size() << '\\n';
}
"""


@pytest.mark.parametrize(
    ("model", "option", "ending"),
    [
        (TO_THE_END, "", "> (end of input)\n| 3\n"),
        (TO_THE_END, "--no-end-input", "> (still waiting)\n"),
        (POLITE_MENU, "--end-input", "> (end of input)\n| Bye\n"),
    ],
    ids=["reads-all", "reads-all-stopped", "menu-ended"],
)
def test_the_end_of_input_is_recorded_where_it_is_meant(cli, start, model, option, ending):
    folder = start(model)
    cli(f"record hw one {option}", "1\n2\n")
    assert (folder / "transcripts/one.txt").read_text().endswith(ending)


def test_reading_line_by_line_is_as_good_as_reading_all(cli, start):
    start("import sys\nfor line in sys.stdin.read().splitlines(): print(len(line))")
    cli("record hw lengths", "one\n\nthree\n")
    Path("student.cpp").write_text(LINE_BY_LINE)
    assert json.loads(cli("check student.cpp --assignment hw --json"))["score"] == 100
