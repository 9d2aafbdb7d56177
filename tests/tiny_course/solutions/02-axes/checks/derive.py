from pcagrader.checking.by_hand import ByHand

EXERCISES = [
    ByHand(
        id="seedling_matrix",
        hints=("It is 2 by 2.", "It is symmetric.", "Variances go on the diagonal."),
        why="The covariance stands on both sides.",
    ),
    ByHand(
        id="seedling_pc1",
        is_direction=True,
        hints=("The eigenvalue is 6.", "One entry is twice the other.", "Divide by the length."),
        why="It is (2, 1), made of length 1.",
    ),
]
