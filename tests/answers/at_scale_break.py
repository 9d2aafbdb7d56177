"""Unit 05's Break, by-hand numbers and choices."""

import numpy as np
import pandas as pd
from numpy.linalg import eigh, svd

from answers.bank import centred, right, sorted_eig, wrong
from answers.constructions import turned
from pcagrader.toolkit import random_inputs


def ellipse(squash):
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    return np.column_stack([np.cos(angles), squash * np.sin(angles)])


right(
    "stalling_table",
    lambda rng: [[1000, 0], [-1000, 0], [0, 999], [0, -999]],
    lambda rng: pd.DataFrame(turned(ellipse(0.995), rng.uniform(0, 360)) + 50),
    lambda rng: 1e-9 * random_inputs.with_variances(rng, 40, 5, [7, 6.99, 2, 1]),
)
wrong("stalling_table", "exact tie", lambda rng: turned(ellipse(1), rng.uniform(0, 360)))
wrong(
    "stalling_table",
    "too wide",
    lambda rng: ellipse(0.98),
    lambda rng: random_inputs.with_variances(rng, 9, 3, [9, 1, 1]),
)
wrong("stalling_table", "same", lambda rng: np.ones((5, 2)))


def near_copies(rng, noise):
    column = rng.normal(size=100)
    return np.column_stack([column, 3 * column + rng.normal(0, noise, 100)])


right(
    "faint_component",
    lambda rng: near_copies(rng, 1e-9),
    lambda rng: pd.DataFrame(turned(rng.normal(0, [1, 1e-11], (50, 2)), 30)).assign(constant=4),
    lambda rng: rng.normal(size=(80, 3)) @ [[1, 0, 1, 2], [0, 1, 1, 0], [0, 0, 1e-10, 0]],
    lambda rng: [[row, row + 1e-9 * (-1) ** row] for row in range(12)],
)
wrong("faint_component", "tiny units", lambda rng: rng.normal(0, [1, 1e-10], (100, 2)))
wrong("faint_component", "not quiet enough", lambda rng: near_copies(rng, 1e-6))
wrong(
    "faint_component",
    "not really there",
    lambda rng: near_copies(rng, 1e-20),
    lambda rng: near_copies(rng, 0) + 1e6,
    lambda rng: rng.normal(size=(10, 30)),
)
wrong("faint_component", "Only one column", lambda rng: rng.normal(1, [1, 0], (20, 2)))

right(
    "cancelling_table",
    lambda rng: rng.normal(1e10, 1, (100, 2)),
    lambda rng: pd.DataFrame({"clock": 1.7e9 + rng.uniform(0, 1, 50), "reading": rng.normal(size=50)}),
    lambda rng: rng.normal(-1, 1e-10, (30, 4)),
    lambda rng: [[10**11 + row, row] for row in range(10)],
)
wrong(
    "cancelling_table",
    "survives",
    lambda rng: rng.normal(1e5, 1, (100, 2)),
    lambda rng: rng.normal(0, 1e12, (100, 2)),
    lambda rng: rng.normal([1e10 + 0.1, 0], [0, 1], (100, 2)),
)
wrong("cancelling_table", "too far", lambda rng: rng.normal(1e17, 1, (100, 2)))

right(
    "best_mixture",
    lambda C, Q: -Q @ svd(Q.T @ C @ Q)[2][0],
    lambda C, Q: list(sorted_eig(Q.T @ C @ Q)[1][0] @ Q.T),
    lambda C, Q: eigh(Q @ Q.T @ C @ Q @ Q.T)[1][:, -1],
)
wrong("best_mixture", "not yet mixed", lambda C, Q: eigh(Q.T @ C @ Q)[1][:, -1])
wrong("best_mixture", "smallest first", lambda C, Q: Q @ eigh(Q.T @ C @ Q)[1][:, 0])
wrong("best_mixture", "rows as columns", lambda C, Q: Q @ eigh(Q.T @ C @ Q)[1][-1])
wrong("best_mixture", "two columns", lambda C, Q: Q @ eigh(Q.T @ C @ Q)[1][:, 1])
wrong("best_mixture", "exact PC1", lambda C, Q: eigh(C)[1][:, -1])
wrong("best_mixture", "single column", lambda C, Q: max(Q.T, key=lambda q: q @ C @ q))

right(
    "shortcut_covariance",
    lambda n, t, P: (P - t[:, None] * t / n) / (n - 1),
    lambda n, t, P: pd.DataFrame((P / n - np.outer(t / n, t / n)) * n / (n - 1)),
    lambda n, t, P: [[(n * P[i, j] - a * b) / (n * n - n) for j, b in enumerate(t)] for i, a in enumerate(t)],
)
wrong("shortcut_covariance", "never centring", lambda n, t, P: P / (n - 1))
wrong("shortcut_covariance", "only once", lambda n, t, P: (P - np.outer(t / n, t / n)) / (n - 1))
wrong("shortcut_covariance", "dot product", lambda n, t, P: (P - n * (t / n) @ (t / n).T) / (n - 1))
wrong("shortcut_covariance", "divisor", lambda n, t, P: P / n - np.outer(t / n, t / n))
wrong("shortcut_covariance", "divisor", lambda n, t, P: (P - np.outer(t, t) / n) / n - 1)

WIDE = centred(np.array([[1, 2, 2, 1], [0, 0, 0, -2], [-1, -2, -2, 1]]))
right("gram_by_hand", WIDE @ WIDE.T)
wrong("gram_by_hand", "dividing", WIDE @ WIDE.T / 2)
wrong("gram_by_hand", "3 rows", WIDE.T @ WIDE)
right("variance_from_gram", eigh(np.cov(WIDE.T))[0][-1])
wrong("variance_from_gram", "G itself", 18)
right("component_from_gram", svd(WIDE)[2][0], [-0.33, -0.67, -0.67, 0])
wrong("component_from_gram", "length 1", [2, 4, 4, 0], [-1, -2, -2, 0])
right("after_two_steps", np.linalg.matrix_power([[5, 2], [2, 2]], 2)[:, 0])
wrong("after_two_steps", "rescaled", [0.9, 0.43])
right("steps_to_settle", np.ceil(np.log(0.01) / np.log(4 / 12)))
wrong("steps_to_settle", "early", 4)
right("joined_mean", np.mean([0, 2, 4, 6, 8]))
wrong("joined_mean", "average", 3.5)
right("joined_scatter", 5 * np.var([0, 2, 4, 6, 8]))
wrong("joined_scatter", "scatters alone", 10)

for question, letter, other, mistake in (
    ("route_for_scans", "C", "b", "chunks"),
    ("doubled_table", "d", "b", "size"),
    ("quickest_to_settle", "a", "b", "difference"),
    ("two_seeds_disagree", "b", "c", "repeatable"),
    ("why_stalled", "b", "d", "round-off"),
    ("why_lost", "d", "b", "small numbers"),
    ("why_cancelled", "a", "b", "overflow"),
):
    right(question, letter)
    wrong(question, mistake, other)
