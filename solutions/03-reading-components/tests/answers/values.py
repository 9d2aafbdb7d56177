"""Unit 03: by-hand numbers and choices."""

import numpy as np
import pandas as pd

from trials import right, wrong

for name, letter, other, mistake in (
    ("friends_signs", "b", "c", "without the scores"),
    ("short_arrow", "d", "a", "small variance"),
    ("suspicious_share", "a", "b", "high correlation"),
    ("what_real_means", "c", "a", "cause"),
    ("why_convincing", "c", "d", "unequal variances"),
    ("why_swinging", "a", "b", "reversed sign"),
):
    right(name, letter, letter.upper())
    wrong(name, mistake, other)

right("marks_correlation", 0.28, "7/25")
wrong("marks_correlation", "the variances", 0.0056)
wrong("marks_correlation", "total variance", 0.112)

right("marks_eigenvalues", [1.28, 0.72], np.linalg.eigvalsh([[1, 0.28], [0.28, 1]])[::-1])
wrong("marks_eigenvalues", "covariance matrix", np.linalg.eigvalsh([[25, 14], [14, 100]])[::-1])
wrong("marks_eigenvalues", "other order", [0.72, 1.28])

right("music_loadings", [0.8, 0.6], ("4/5", "3/5"))
wrong("music_loadings", "plain weights", [0.71, 0.71])
wrong("music_loadings", "square root", [0.91, 0.51])
wrong("music_loadings", "squared loadings", [0.64, 0.36])

right("share_in_biplot", 0.77, "76.85%")
wrong("share_in_biplot", "not squared", 0.88)

right("correlation_from_arrows", 0.85, 0.8526)
wrong("correlation_from_arrows", "minus sign", 0.69)
wrong("correlation_from_arrows", "cosine", 0.97)
wrong("correlation_from_arrows", "true correlation", 0.8)

right("share_by_chance", 0.6, "60%")
wrong("share_by_chance", "eigenvalue itself", 1.2)

right("whitened_sample", [1, 2], np.array([1.0, 2.0]))
wrong("whitened_sample", "by the variance", [0.33, 4])

right("zca_sample", [-1, 2], pd.Series([-1, 2]))
wrong("zca_sample", "second time", [2.2, 0.4])
