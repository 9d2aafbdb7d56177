"""Unit 04: constructed data sets. Each takes a random generator, so that it can be tried on many seeds."""

import numpy as np
import pandas as pd

from trials import right, wrong

right("one_outlier", lambda rng: (rng.laplace(0, [4, 1], (300, 2)), [0, 500]))


def crowd(rng, spreads=(4, 1)):
    return rng.normal(0, spreads, (100, len(spreads)))


right(
    "one_outlier",
    lambda rng: (crowd(rng) + 500, [500, 300]),
    lambda rng: ([[i, i] for i in range(50)], [[-1000, 1000]]),
    lambda rng: (pd.DataFrame(1e-6 * crowd(rng, (1, 5, 1, 2))), pd.Series([0, 0, 1, 0])),
)
wrong(
    "one_outlier",
    "already in",
    lambda rng: (np.r_[rng.normal(size=(100, 2)), [[60, 0], [-60, 0], [55, 1]]], [0, 900]),
)
wrong("one_outlier", "too near", lambda rng: (crowd(rng), [0, 12]))
wrong("one_outlier", "in line with PC1", lambda rng: (crowd(rng), [900, 900]))
wrong("one_outlier", "no clear PC1", lambda rng: (rng.normal(size=(500, 2)), [0, 900]))
wrong("one_outlier", "already in", lambda rng: (np.r_[np.zeros((60, 2)), [[1, 0]]], [0, 9]))
wrong("one_outlier", "2 numbers", lambda rng: (crowd(rng), crowd(rng)))
wrong("one_outlier", "nan", lambda rng: (crowd(rng), [0, np.inf]))


def batch(rng, labels=(0, 1), gap=8.0, noise=(1.0,)):
    y = np.repeat(labels, 300)
    return np.c_[rng.normal(gap * y, 0.7), rng.normal(0, noise, (len(y), len(noise)))], y


right(
    "refit_trap",
    lambda rng: (*batch(rng), *batch(rng, labels=[1])),
    lambda rng: (*batch(rng, noise=(1, 1)), *batch(rng, noise=(1, 30))),
    lambda rng: ([[-1, 0], [1, 0]] * 10, [False, True] * 10, [[x, 0] for x in range(1, 21)], [1] * 20),
)
wrong("refit_trap", "changes too little", lambda rng: (*batch(rng), *batch(rng)), lambda rng: batch(rng) * 2)
wrong("refit_trap", "never worked", lambda rng: (*batch(rng, noise=(30,)), *batch(rng)))
wrong("refit_trap", "fail anyway", lambda rng: (*batch(rng), *batch(rng, gap=0)))
wrong("refit_trap", "each class", lambda rng: (*batch(rng, labels=[1]), *batch(rng)))
wrong("refit_trap", "0 and 1", lambda rng: (*batch(rng, labels=[1, 2]), *batch(rng)))
wrong("refit_trap", "same columns", lambda rng: (*batch(rng), *batch(rng, noise=(1, 9))))
wrong("refit_trap", "tie", lambda rng: (*batch(rng), [[8, 0], [8, 1], [9, 0], [9, 1]] * 5, [1] * 20))


def mixed(rng, columns, target=(0, 1)):
    """Columns and a target, each a mix of the same two causes."""
    causes = rng.normal(size=(600, 2))
    return causes @ np.transpose(columns), causes @ target


right(
    "quiet_predictor",
    lambda rng: mixed(rng, [[10, 0], [10, 1]]),
    lambda rng: [pd.DataFrame(part) + 40 for part in mixed(rng, [[9e3, 1e3], [-9, 1], [9, 0], [0, 0]])],
    lambda rng: ([[i, i + i % 2] for i in range(60)], [i % 2 for i in range(60)]),
)
wrong("quiet_predictor", "nothing is dropped", lambda rng: mixed(rng, [[10, 0], [0, 0.1]]))
wrong("quiet_predictor", "predict too", lambda rng: mixed(rng, [[10, 0], [10, 1]], target=(1, 1)))
wrong("quiet_predictor", "cannot predict", lambda rng: mixed(rng, [[10, 0], [3, 0]]))
wrong("quiet_predictor", "nothing to predict", lambda rng: mixed(rng, [[10, 0], [10, 1]], target=(0, 0)))
wrong("quiet_predictor", "even noise", lambda rng: (rng.normal(size=(50, 49)), rng.normal(size=50)))
