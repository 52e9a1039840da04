import pytest

from grader.sandbox.printout import Printout

STREAM = b"a\0\033]error\ab\0\033]output\a\0\033]error\a\0c\0\033]output\ad\0\033]waiting\a"


@pytest.mark.parametrize("size", range(1, 14))
def test_a_chunk_may_end_anywhere(size):
    printout = Printout()
    waits = [printout.add(STREAM[at : at + size]) for at in range(0, len(STREAM), size)]
    assert (printout.output, printout.errors) == (b"ab\0cd", ((1, 4),))
    assert waits == [False] * (len(waits) - 1) + [True]
    printout.cut(2)
    assert (printout.output, printout.errors) == (b"ab", ((1, 2),))
