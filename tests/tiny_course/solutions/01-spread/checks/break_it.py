import numpy as np

from pcagrader.checking.choices import Choice
from pcagrader.checking.compare import eigenvector_rows
from pcagrader.checking.constructions import Construction, table
from pcagrader.checking.exercise import Finding
from pcagrader.checking.functions import Case, Function
from pcagrader.toolkit import random_inputs


def _off_centre_properties(value):
    X = table(value, "X", least_rows=10)
    distance, (across, up) = np.linalg.norm(X.mean(axis=0)), X.std(axis=0)[:2]
    return [
        Finding(up > across, f"Its deviations are {across:.3f} and {up:.3f}."),
        Finding(distance > 3 * up, f"Its mean is {distance:.3f} from the origin."),
    ]


EXERCISES = [
    Construction(
        id="off_centre",
        points=2,
        returns=("X",),
        properties=_off_centre_properties,
        hints=("Start with a cloud.", "Stretch it upwards.", "Move it to the right."),
        why="The mean outweighs the spread.",
    ),
    Choice(
        id="why_the_mean",
        wrong_options={
            "a": ("counting points", "It counts nothing."),
            "c": ("blaming rounding", "Rounding is far too small."),
        },
        hints=("What is squared?", "Try 99, 100 and 101.", "Compare their variance."),
        why="Far from the origin, the mean is most of each square.",
    ),
    Function(
        id="centred_axis",
        points=1,
        cases=lambda rng: [
            Case("a small table", random_inputs.TINY),
            Case("a tall table", random_inputs.correlated(rng, 20, 4)),
        ],
        compare=lambda got, want, X: eigenvector_rows(got[0], np.cov(X.T), "the result"),
        hints=("Move the cloud.", "Subtract the mean.", "Then call `careless_axis`."),
        why="`np.cov` centres the columns.",
    ),
]
