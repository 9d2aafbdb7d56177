"""An honest notebook earns under `pcalab grade` what it earns in a real kernel, or else goes to a person."""

import pytest

from helpers.differential import assert_same_grade_or_cause, grade_class
from helpers.habits import HABITS


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return grade_class(HABITS, tmp_path_factory.mktemp("habits"))


@pytest.mark.xdist_group("differential")
@pytest.mark.parametrize("name", HABITS)
def test_grade_gives_what_the_kernel_gave_or_names_the_cause(name, course, tmp_path):
    assert_same_grade_or_cause(name, HABITS[name], course, tmp_path)
