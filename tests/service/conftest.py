import pytest

from tests.service.course import Course


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)
