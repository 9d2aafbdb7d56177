from pcagrader.checking.by_hand import ByHand, Slip
from pcagrader.checking.functions import Case, Function
from pcagrader.toolkit import random_inputs

EXERCISES = [
    ByHand(
        id="seedling_means",
        slips=[Slip([20, 15], "the totals", "Divide each by 5.")],
        hints=("One row at a time.", "Add, then divide.", "The heights total 20."),
        why="The totals are 20 and 15.",
    ),
    ByHand(
        id="seedling_variances",
        slips=[Slip([4, 1.6], "dividing by n", "Divide by 4.")],
        hints=("Centre first.", "Square the offsets.", "Divide by 4."),
        why="The squares total 20 and 8.",
    ),
    Function(
        id="variance_along",
        points=1,
        cases=lambda rng: [
            Case(
                f"{p} features",
                random_inputs.covariance_with(rng, random_inputs.falling(rng, p)),
                random_inputs.directions(rng, 1, p)[0],
            )
            for p in (2, 3)
        ],
        hints=("It is one number.", "Use `w` twice.", "Put `C` between."),
        why="It is a quadratic form.",
    ),
    ByHand(
        id="sixty_degrees_off",
        hints=("Blend the two.", "Square the cosine.", "That is a quarter."),
        why="The weights are a quarter and three quarters.",
    ),
]
