"""Unit 06: by-hand numbers and choices."""

import numpy as np

from trials import right, wrong

for question, letter in {
    "engine_alarm": "c",
    "enormous_gamma": "a",
    "beating_the_flat_sheet": "d",
    "tsne_islands": "b",
    "why_tangled": "b",
    "why_unseen": "c",
}.items():
    right(question, letter, letter.upper())
    wrong(question, "", *sorted(set("abcd") - {letter}))

right("noise_by_hand", 0.5, "1/2")
wrong("noise_by_hand", "sum", 1.5)
wrong("noise_by_hand", "deviation", 0.71)

right("signal_by_hand", (9.5, 3.5))
wrong("signal_by_hand", "all the dropped", [8.5, 2.5])

right("anomaly_by_hand", 14)
wrong("anomaly_by_hand", "from the mean", 34)
wrong("anomaly_by_hand", "length", 3.74)

right("likeness_by_hand", 0.37, 1 / np.e)
wrong("likeness_by_hand", "not squared", 0.64)
wrong("likeness_by_hand", "dividing by gamma", np.exp(-25))
wrong("likeness_by_hand", "leaving out gamma", np.exp(-5))

right("centred_kernel_row", -2 * np.array([-2, -1, 3]))
wrong("centred_kernel_row", "leaving out the overall", [-5, -7, -15])

right("kernel_scores_by_hand", [3, 3, -3, -3], [-3, -3, 3, 3])
wrong("kernel_scores_by_hand", "for its square root", [18, 18, -18, -18])
wrong("kernel_scores_by_hand", "not it", [3, -3, 3, -3])

right("one_weight_step", 1.4, "7/5")
wrong("one_weight_step", "uphill", 0.6)

right("two_weight_step", [1.15, 0.85])
wrong("two_weight_step", "moving a before", [1.15, 0.25 - 0.2 * 2.3 * (2.3 * 0.25 - 2)])
wrong("two_weight_step", "moving b before", [1 - 0.4 * (1.7 - 2) * 0.85, 0.85])
