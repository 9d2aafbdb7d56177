"""The first page: functions."""

import pandas as pd

from trials import right, wrong

right(
    "column_means",
    lambda X: X.sum(0) / len(X),
    lambda X: [sum(c) / len(c) for c in X.T],
    lambda X: pd.DataFrame(X).mean(),
)
wrong("column_means", "whole table", lambda X: X.mean())
wrong("column_means", "each row", lambda X: X.mean(1))
wrong("column_means", "totals", lambda X: X.sum(0))
