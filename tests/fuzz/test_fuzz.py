"""Each damaged input gives a result or a clear error. `python -m benchmarks.fuzz` tries more."""

import pytest

from tests.fuzz.targets import TARGETS
from tests.fuzz.trial import try_input


@pytest.mark.parametrize("target", TARGETS)
def test_no_traceback_and_no_hang(target, tmp_path):
    _, inputs = TARGETS[target]
    results = [try_input(target, seed, tmp_path / str(seed)) for seed in range(inputs)]
    assert any(results), "Every input was refused, so little of the target was reached."
