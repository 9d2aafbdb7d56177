import numpy as np

from pcagrader.checking.figures import Drawing
from pcagrader.checking.functions import Case, Convention, Function
from pcagrader.checking.labels import scree_labels
from pcagrader.checking.mistakes import Mistake
from pcagrader.toolkit import random_inputs
from pcagrader.toolkit.scaling_checks import SAMPLE_DEVIATION, deviation, scaling_cases
from pcagrader.toolkit.scree_checks import find_shares


def _scree_properties(plots, variances):
    series, shares = find_shares(plots, variances)
    return [shares, scree_labels(series, None)] if series else [shares]


EXERCISES = [
    Function(
        id="standardize",
        cases=scaling_cases,
        also_accepted=[Convention(lambda X: (X - X.mean(axis=0)) / deviation(X, 1), SAMPLE_DEVIATION)],
        hints=("Centre first.", "Then divide.", "Swap a zero deviation for 1."),
        why="A constant column has nothing to scale.",
    ),
    Function(
        id="covariance",
        cases=lambda rng: [
            Case("a small table", random_inputs.TINY),
            Case("a tall table", random_inputs.correlated(rng, 20, 4)),
        ],
        mistakes=[
            Mistake(
                "never centring", "Subtract the means first.", [lambda X: X.T @ X, lambda X: X.T @ X / (len(X) - 1)]
            ),
            Mistake("dividing by n", "Divide by n − 1.", [lambda X: np.cov(X.T, ddof=0)]),
        ],
        hints=("Centre the table.", "It takes one product.", "The transpose goes first."),
        why="Each entry is a dot product of two columns.",
    ),
    Function(
        id="project",
        cases=lambda rng: [
            Case(
                f"{n} rows",
                random_inputs.correlated(rng, n, 3),
                random_inputs.offsets(rng, 3),
                random_inputs.directions(rng, 2, 3),
            )
            for n in (4, 9)
        ],
        hints=("Subtract first.", "Follow the shapes.", "Transpose `axes`."),
        why="A score is a dot product.",
    ),
    Function(
        id="explained_ratio",
        points=1,
        cases=lambda rng: [
            Case("three variances", np.array([12.0, 6.0, 2.0])),
            Case("five variances", random_inputs.falling(rng, 5)),
        ],
        hints=("They add up to 1.", "Divide all by one number.", "That is their sum."),
        why="The variances add up to the total.",
    ),
    Drawing(
        id="scree_plot",
        points=2,
        inputs=lambda rng: (random_inputs.falling(rng, 4),),
        properties=_scree_properties,
        hints=("Bars will do.", "The heights are shares.", "Number them from 1."),
        why="Shares have no units.",
    ),
]
