"""Unit 05: by-hand numbers and choices."""

import numpy as np
from numpy.linalg import eigh, svd

from answer_parts import centred
from trials import right, wrong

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
