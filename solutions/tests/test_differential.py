"""Honest answers to real exercises earn under `pcalab grade` what they earn in a real kernel."""

import pytest

from helpers.differential import assert_same_grade_or_cause, grade_class
from helpers.habits import Habit
from helpers.real import (
    EXERCISES,
    MATERIAL,
    requires,
)

NEIGHBOURS = """
from sklearn.neighbors import NearestNeighbors

def neighbour_gamma(X, m):
    distances, _ = NearestNeighbors(n_neighbors=m, algorithm="brute").fit(X).kneighbors()
    return 1 / np.median(distances[:, -1] ** 2)
"""
FOLDS_AT_ONCE = """
def cv_error(X, y, folds, k):
    from sklearn.decomposition import PCA
    from sklearn.linear_model import LinearRegression
    from sklearn.model_selection import PredefinedSplit, cross_val_predict
    from sklearn.pipeline import make_pipeline

    model = make_pipeline(PCA(k), LinearRegression())
    return np.mean((cross_val_predict(model, X, y, cv=PredefinedSplit(folds), n_jobs=-1) - y) ** 2)
"""
TRANSFORM = """
import only_at_home

def transform(X_new, mean, scale, components):
    return (X_new - mean) / scale @ components.T
"""
HABITS = {
    "neighbours": Habit(NEIGHBOURS, "neighbour_gamma", material=MATERIAL),
    "folds-at-once": Habit(FOLDS_AT_ONCE, "cv_error", material=MATERIAL),
    "colab": Habit(setup="from only_at_home import drive\n{}", whole=True, material=MATERIAL),
    "digits": Habit(TRANSFORM, "transform", whole=True, material=MATERIAL),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return grade_class(
        {name: habit for name, habit in HABITS.items() if habit.exercise in EXERCISES},
        tmp_path_factory.mktemp("habits"),
    )


@pytest.mark.xdist_group("real differential")
@pytest.mark.parametrize("name", HABITS)
def test_grade_gives_what_the_kernel_gave_or_names_the_cause(name, course, tmp_path):
    requires(HABITS[name].exercise)
    assert_same_grade_or_cause(name, HABITS[name], course, tmp_path)
