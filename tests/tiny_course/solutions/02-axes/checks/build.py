import numpy as np

from pcagrader.checking.choices import Choice
from pcagrader.checking.constructions import Construction, table
from pcagrader.checking.exercise import Finding, fault
from pcagrader.checking.functions import Case, Function
from pcagrader.checking.routes import Routed
from pcagrader.checking.source import LONG_SIDE
from pcagrader.toolkit import random_inputs
from pcagrader.toolkit.pca_fit_checks import fit_cases, same_fit


def _too_much_memory(calls):
    _, tall = calls[-1]
    return (
        fault("a square matrix", "It has an entry for each pair of rows.")
        if tall.peak_bytes > 4 * LONG_SIDE**2
        else None
    )


def _noise_properties(signal, noise):
    share = table(noise, "noise", least_rows=10).var() / table(signal, "signal", least_rows=10).var()
    return [Finding(share >= 0.1, f"The noise has {share:.2f} of the signal's variance.")]


EXERCISES = [
    Function(
        id="fit_pca",
        points=3,
        cases=fit_cases,
        returns=("mean", "components", "variances"),
        compare=same_fit,
        hints=("Centre first.", "Take the SVD.", "Square the singular values."),
        why="The right singular vectors are the components.",
    ),
    Routed(
        id="total_variance",
        cases=lambda rng: [
            Case("a small table", random_inputs.TINY),
            Case("a tall table", random_inputs.correlated(rng, 20, 4)),
        ],
        long_calls=lambda: [(np.eye(LONG_SIDE, 3),)],
        wrong_route=_too_much_memory,
        share_off_route=1 / 2,
        hints=("Go by columns.", "Use `var`.", "Add them up."),
        why="It is the trace of the covariance matrix.",
    ),
    Construction(
        id="noise_hoard",
        returns=("signal", "noise"),
        properties=_noise_properties,
        hints=("Return two tables.", "Draw both at random.", "Make the noise loud."),
        why="Noise counts towards the target.",
    ),
    Choice(
        id="why_hoarded",
        wrong_options={"b": ("blaming the signal", "It has two causes.")},
        hints=("95% of what?", "Of the total.", "What is in the total?"),
        why="The target cannot tell noise from signal.",
    ),
]
