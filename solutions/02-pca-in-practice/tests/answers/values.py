"""Unit 02: by-hand numbers and choices."""

from fractions import Fraction

import numpy as np

from trials import choice, right, wrong

choice("new_patients", "d")

choice("what_95_means", "a")

choice("overlapping_engines", "c")

choice("elbow_or_target", "b")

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

choice("why_hidden", "d")

choice("why_hoarded", "a")
