from pcagrader.checking.exercise import Written

EXERCISES = [
    Written(
        id="helps_or_hurts",
        rubric=("Says when it helps.", "Says when it hurts.", "Says how to tell."),
        hints=("Think of noise.", "Think of a quiet signal.", "Think of a test."),
        why="Variance is not relevance.",
    ),
]
