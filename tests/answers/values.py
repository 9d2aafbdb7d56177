"""By-hand numbers and choices."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd

from answers.bank import right, wrong

right("seedling_means", [4, 3], (4.0, 3.0), np.array([[4, 3]]), pd.Series([4, 3]))
wrong("seedling_means", "totals", [20, 15])
wrong("seedling_means", "list of 2 numbers", 4, [4, 3, 0], "4, 3", {"x": 4, "y": 3})
wrong("seedling_means", "still `...`", [4, ...])
right("seedling_variances", [5, 2], [np.float32(5), np.int8(2)])
wrong("seedling_variances", "dividing by n", [4, 1.6])
wrong("seedling_variances", "standard deviations", [2.24, 1.41])
right("seedling_matrix", [[5, 2], [2, 2]], pd.DataFrame([[5, 2], [2, 2]]))
wrong("seedling_matrix", "without centring", [[5, 17], [17, 2]])
wrong("seedling_matrix", "second and third", [[5, 0], [0, 2]])
right("slanted_variance", 5.84, Fraction(146, 25), "146/25", Decimal("5.84"), [5.84])
wrong("slanted_variance", "covariance once", 4.88)
wrong("slanted_variance", "close", 5.8)
wrong("slanted_variance", "not a comma", (5, 84), "5,84")
right("seedling_eigenvalues", [6, 1], np.array([6, 1], complex))
wrong("seedling_eigenvalues", "smallest first", [1, 6])
wrong("seedling_eigenvalues", "diagonal", [5, 2])
right("seedling_pc1", [0.89, 0.45], [-0.894, -0.447], np.array([[2], [1]]) / 5**0.5)
wrong("seedling_pc1", "length 1", [2, 1], [-4, -2], [1, 0.5])
wrong("seedling_pc1", "only one entry", [0.89, -0.45])
right("seedling_pc2", [-0.45, 0.89], [0.4472, -0.8944])
wrong("seedling_pc2", "minus sign", [0.45, 0.89])
right("seedling_shares", [0.86, 0.14], [Fraction(6, 7), Fraction(1, 7)], ["6/7", "1/7"], ["85.7%", "14.3 %"])
wrong("seedling_shares", "percent", [86, 14], [85.71, 14.29])
wrong("seedling_shares", "other order", [1 / 7, 6 / 7])
wrong("seedling_shares", "height and width", [0.71, 0.29])
right("sixty_degrees_off", 2.25, "9/4")
wrong("sixty_degrees_off", "half and half", 3.5)

right("kept_by_two", 0.8, "80%", Fraction(4, 5))
wrong("kept_by_two", "percent", 80)
wrong("kept_by_two", "kept variance only", 1)
right("k_for_ninety", 3, 3.0, "3", np.int64(3))
wrong("k_for_ninety", "before the target", 2)
wrong("k_for_ninety", "not it", float("nan"), True)
right("variances_from_svd", [10, 2.5, 0.4])
wrong("variances_from_svd", "dividing by n", [9.09, 2.27, 0.36])
wrong("variances_from_svd", "singular values", [10, 5, 2])
right("new_score", 6)
wrong("new_score", "without centring", 28)
right("rebuilt_sample", (13.6, 24.8))
wrong("rebuilt_sample", "no mean", [3.6, 4.8])
right("squared_miss", 4)
wrong("squared_miss", "length", 2)
right("total_error", 200)
wrong("total_error", "multiplying by n", 202)
right("break_even_k", 87)
wrong("break_even_k", "rounding up", 88)

CHOICES = {
    "what_is_pc1": "c",
    "what_is_an_eigenvalue": "a",
    "used_cars": "d",
    "genes_and_patients": "b",
    "why_the_mean": "b",
    "why_the_unit": "c",
    "new_patients": "d",
    "what_95_means": "a",
    "overlapping_engines": "c",
    "elbow_or_target": "b",
    "why_hidden": "d",
    "why_hoarded": "a",
}
for question, letter in CHOICES.items():
    right(question, letter, letter.upper(), f" ({letter}) ", [letter])
    wrong(question, "", *(other for other in "abcd" if other != letter))
    wrong(question, "one letter", "abcd", list("abcd"), "", 1, None, "e")

wrong("seedling_pc1", "nearest", [0.89, 0.44])
wrong("seedling_pc1", "at least 2 decimals", [0.9, 0.4])
wrong("seedling_matrix", "its own brackets", [5, 2, 2, 2])
