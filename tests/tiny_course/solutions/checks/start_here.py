from pcagrader.checking.functions import Case, Function
from pcagrader.checking.mistakes import Mistake
from pcagrader.toolkit import random_inputs

EXERCISES = [
    Function(
        id="column_means",
        points=1,
        cases=lambda rng: [
            Case("a small table", random_inputs.TINY),
            Case("a tall table", random_inputs.correlated(rng, 20, 4)),
        ],
        mistakes=[Mistake("one mean for the whole table", "Each column needs its own.", [lambda X: X.mean()])],
        hints=("One for each column.", "Use `axis`.", "It is 0."),
        why="The rows are averaged away.",
    ),
]
