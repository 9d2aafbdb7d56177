"""The warm-up on the start page."""

from pcagrader.kinds import Case, Function, Mistake, random_inputs

EXERCISES = [
    Function(
        id="column_means",
        points=1,
        cases=lambda rng: [
            Case("a small table", random_inputs.TINY),
            Case("a wide table", random_inputs.correlated(rng, 3, 5)),
            Case("a tall table", random_inputs.correlated(rng, 20, 4)),
        ],
        mistakes=[
            Mistake("one mean for the whole table", "Each column needs its own.", [lambda X: X.mean()]),
            Mistake("one mean for each row", "Average down the columns instead.", [lambda X: X.mean(axis=1)]),
            Mistake("the column totals", "A mean also divides by the number of rows.", [lambda X: X.sum(axis=0)]),
        ],
        hints=(
            "A table with 3 rows and 2 columns should give 2 means.",
            "`X.mean` takes an argument called `axis`, which names the dimension that is averaged away.",
            "The rows should disappear, and they are dimension 0.",
        ),
        why="`axis=0` averages down the rows, which leaves one number for each column.",
    )
]
