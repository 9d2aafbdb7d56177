"""Unit 03: constructed data sets. Each takes a random generator, so that it can be tried on many seeds."""

import numpy as np
import pandas as pd

from answer_parts import centred
from trials import right, wrong


def luckiest(draws):
    return max(draws, key=lambda X: np.linalg.eigvalsh(np.corrcoef(X.T))[-2])


right(
    "convincing_noise",
    lambda rng: rng.normal(size=(6, 13)),
    lambda rng: pd.DataFrame(rng.uniform(0, np.geomspace(1, 1e4, 14), (6, 14))),
    lambda rng: luckiest(rng.normal(size=(30, 8, 13))).tolist(),
)
right(
    "convincing_noise",
    lambda rng: rng.exponential(size=(6, 13)),
    lambda rng: rng.permuted(np.tile([[0], [1]], (3, 13)), axis=0),
    lambda rng: rng.permuted(np.tile(np.c_[1:7], 13), axis=0),
)
wrong(
    "convincing_noise",
    "too flat",
    lambda rng: rng.normal(size=(200, 13)),
    lambda rng: rng.normal(0, 0.3 ** np.arange(13), (99, 13)),
)
wrong("convincing_noise", "real structure", lambda rng: rng.normal(size=(6, 1)) + rng.normal(0, 0.02, (6, 13)))
wrong("convincing_noise", "real structure", lambda rng: rng.normal(size=(40, 13)).cumsum(1))
wrong(
    "convincing_noise",
    "real structure",
    lambda rng: rng.normal(size=(6, 3)) @ rng.normal(size=(3, 13)),
    lambda rng: np.tile(rng.normal(size=(6, 4)), 4),
    lambda rng: np.tile(rng.normal(size=(3, 13)), (2, 1)),
)
wrong("convincing_noise", "at least 6 rows", lambda rng: rng.normal(size=(3, 13)))
wrong("convincing_noise", "13 columns", lambda rng: rng.normal(size=(13, 4)))
wrong("convincing_noise", "constant", lambda rng: rng.normal(0.1, np.arange(13), (6, 13)))


def twice(X, noise=0):
    return np.c_[X, X + noise]


wrong(
    "convincing_noise",
    "real structure",
    lambda rng: twice(rng.normal(size=(6, 7))),
    lambda rng: twice(rng.normal(size=(6, 7)), rng.normal(0, 0.05, (6, 7))),
    lambda rng: np.c_[(X := rng.normal(size=(6, 12))), 5 - 2 * X[:, 0]],
)


def ring(rng):
    turn = np.linspace(0, 2 * np.pi, 200, endpoint=False)
    return np.column_stack([np.cos(turn), np.sin(turn), rng.normal(0, 0.05, 200)])


def with_spreads(rng, *spreads):
    return np.linalg.qr(centred(rng.normal(size=(200, len(spreads)))))[0] * spreads


right(
    "swinging_axes",
    ring,
    lambda rng: [(x, y, 0) for x in range(15) for y in range(15)],
    lambda rng: with_spreads(rng, 5.8, 5, 0.5),
    lambda rng: pd.DataFrame(1e3 + with_spreads(rng, 0.5, 5, 0.2, 5.1) @ np.linalg.qr(rng.normal(size=(4, 4)))[0]),
)
wrong("swinging_axes", "steady", lambda rng: with_spreads(rng, 5, 2, 0.5))
wrong("swinging_axes", "no clear plane", lambda rng: with_spreads(rng, 1, 1, 1))
wrong("swinging_axes", "freak row", lambda rng: np.vstack([with_spreads(rng, 5, 1, 0.1), [0, 9, 0]]))
wrong("swinging_axes", "3 columns", lambda rng: ring(rng)[:, :2])
wrong("swinging_axes", "200 rows", lambda rng: ring(rng)[::10])
