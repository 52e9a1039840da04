import subprocess
import sys

import pytest

from grader.analysis.rules import check_rule, rule_subject
from grader.model.settings import SourceRule


@pytest.mark.parametrize(
    ("spellings", "subject"),
    [
        (["global-variable", "Global Variables", " globals"], ("construct", "global-variable")),
        (["virtual_method", "virtual functions"], ("construct", "virtual-method")),
        (["class", "Classes"], ("construct", "class")),
        (["<vector>", "#include <Vector>", '"vector"'], ("header", "vector")),
        (["conio.h", "<CONIO.H>"], ("header", "conio.h")),
        (["bits/stdc++.h"], ("header", "bits/stdc++.h")),
        (["std::sort", "std::sort()"], ("name", "std::sort")),
        (["os.path", "import os.path"], ("name", "os.path")),
    ],
)
def test_spellings_of_one_subject(spellings, subject):
    assert {rule_subject(SourceRule(forbid=name)) for name in spellings} == {subject}


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        (SourceRule(), "needs a name"),
        (SourceRule(require=" "), "needs a name"),
        (SourceRule(forbid="goto", require="class"), "has both"),
        (SourceRule(forbid="global-varible"), 'Did you mean "global-variable"'),
        (SourceRule(forbid="vector, list"), "Give each rule one"),
        (SourceRule(forbid="<vector"), "not understood"),
        (SourceRule(forbid="std::"), "not understood"),
    ],
)
def test_a_bad_rule_is_refused_with_its_cause(rule, said):
    with pytest.raises(ValueError, match=said):
        check_rule(rule)


def test_checking_a_rule_loads_no_parser():
    script = "import sys, grader.analysis.rules; print('tree_sitter' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"False"
