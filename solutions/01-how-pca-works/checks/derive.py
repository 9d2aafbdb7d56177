"""Unit 01, Derive: PCA of five seedlings, by hand."""

import numpy as np

from pcagrader.kinds import ByHand, Case, Function, Mistake, Slip, random_inputs

_ROOT_5 = 5**0.5
_BY_N = "dividing by n", "A variance or covariance divides by n − 1, which is 4 here."
_UNDIVIDED = "the sums, not yet divided", "Divide each sum by n − 1."
_SUMS_TO_ONE = "dividing by the sum of the entries", "Length comes from Pythagoras: square, add, and take the root."

EXERCISES = [
    ByHand(
        id="seedling_means",
        slips=[
            Slip([20, 15], "the totals", "Divide each by the number of seedlings."),
            Slip([5, 3.75], "dividing by n − 1", "That is for variances. A mean divides by n."),
        ],
        hints=(
            "Take one column of the table at a time.",
            "Add up the five heights, and divide by how many there are. Then do the same for the widths.",
            "The heights add up to 20.",
        ),
        why="The heights total 20 and the widths 15, so the centre of the cloud is (4, 3).",
    ),
    ByHand(
        id="seedling_variances",
        slips=[
            Slip([4, 1.6], *_BY_N),
            Slip([20, 8], *_UNDIVIDED),
            Slip([_ROOT_5, 2**0.5], "the standard deviations", "A variance takes no square root."),
            Slip([25, 13.25], "squaring the values without centring them", "Subtract the mean before you square."),
        ],
        hints=(
            "Begin by subtracting the mean height from each height.",
            "The offsets should add up to zero. Square each one, so that they no longer cancel.",
            "The heights' offsets are −3, −1, 0, 1, 3. Add their squares, and divide by 4.",
        ),
        why="The offsets are −3, −1, 0, 1, 3 and −2, 0, 0, 2, 0. Their squares total 20 and 8, and n − 1 is 4.",
    ),
    ByHand(
        id="seedling_matrix",
        slips=[
            Slip([[4, 1.6], [1.6, 1.6]], *_BY_N),
            Slip([[5, 1.6], [1.6, 2]], *_BY_N),
            Slip([[20, 8], [8, 8]], *_UNDIVIDED),
            Slip([[5, 8], [8, 2]], *_UNDIVIDED),
            Slip([[5, 17], [17, 2]], "multiplying the values without centring them", "Multiply the offsets instead."),
            Slip([[5, -1], [-1, 2]], "a slip of sign", "Two negative offsets multiply to a positive number."),
            Slip([[2, 2], [2, 5]], "the variances in the other order", "Height goes at the top left."),
        ],
        hints=(
            "You have the diagonal already. The other two entries are the same number.",
            "For each seedling, multiply its height offset by its width offset. Three of the five products are zero.",
            "The products are (−3)(−2), 0, 0, (1)(2) and 0. Add them, and divide by 4.",
        ),
        why=(
            "The products of the offsets total 6 + 2 = 8, so the covariance is 8 / 4 = 2. It goes on both sides of "
            "the diagonal."
        ),
    ),
    ByHand(
        id="slanted_variance",
        slips=[
            Slip(
                3.92, "leaving out the covariance", "The middle term is what rewards leaning the way the cloud leans."
            ),
            Slip(4.88, "counting the covariance once", "It appears twice in C, so the middle term has a factor of 2."),
            Slip(7.12, "not squaring the weights", "Each variance is multiplied by its weight squared."),
            Slip(5, "the variance of height alone, or swapped weights", "0.8 goes with height, and 0.6 with width."),
        ],
        hints=(
            "There are three terms. Work out each one separately.",
            "The weights give 0.8² = 0.64, then 2 × 0.8 × 0.6 = 0.96, then 0.6² = 0.36.",
            "Multiply those by the height's variance, the covariance and the width's variance, and add.",
        ),
        why="0.64 × 5 + 0.96 × 2 + 0.36 × 2 = 3.2 + 1.92 + 0.72 = 5.84.",
    ),
    Function(
        id="variance_along",
        points=1,
        cases=lambda rng: [
            Case("a 2 × 2 matrix", np.array([[10.0, 3.0], [3.0, 2.0]]), np.array([0.6, 0.8])),
            *(
                Case(
                    f"{p} features",
                    random_inputs.covariance_with(rng, random_inputs.falling(rng, p)),
                    random_inputs.directions(rng, 1, p)[0],
                )
                for p in (2, 3, 6)
            ),
        ],
        mistakes=[
            Mistake(
                "stopping at C times w", "That is still a vector. Take its dot product with w.", [lambda C, w: C @ w]
            ),
            Mistake(
                "`*` in place of `@`",
                "`*` multiplies entry by entry, and adds nothing up.",
                [
                    lambda C, w: w * C * w,
                    lambda C, w: w * (C @ w),
                    lambda C, w: w @ (C * w),
                    lambda C, w: np.sum(w * C * w),
                ],
            ),
            Mistake("leaving out the covariances", "Use the whole of C.", [lambda C, w: w**2 @ np.diag(C)]),
            Mistake(
                "the length of C times w", "We want only its shadow along w.", [lambda C, w: np.linalg.norm(C @ w)]
            ),
            Mistake("the standard deviation", "A variance takes no square root.", [lambda C, w: np.sqrt(w @ C @ w)]),
        ],
        hints=(
            "The formula holds two products, and the result is one number.",
            "`C @ w` is a vector. A dot product turns two vectors into a number.",
            "A one-dimensional array needs no transpose. Put `w` on both sides of `C`.",
        ),
        why="`C @ w` is a vector, and its dot product with `w` adds up every weight × weight × covariance.",
    ),
    ByHand(
        id="seedling_eigenvalues",
        slips=[
            Slip([1, 6], "smallest first", "The numbers are right. Put the larger one first."),
            Slip([5, 2], "the diagonal of C", "Those would be the eigenvalues only if the covariance were zero."),
            Slip([-1, -6], "a slip of sign", "The factor (λ − 3) would be zero at +3. A variance is never negative."),
            Slip([-6, -1], "a slip of sign", "The factor (λ − 3) would be zero at +3. A variance is never negative."),
            Slip([5.5616, 1.4384], "not squaring the covariance", "Subtract the *product* of the two other entries."),
        ],
        hints=(
            "Take λ off each diagonal entry of your C, and write down the determinant.",
            "You should have (5 − λ)(2 − λ) − 2 × 2. Multiply it out.",
            "That is λ² − 7λ + 6. Which two numbers add to 7 and multiply to 6?",
        ),
        why="(5 − λ)(2 − λ) − 4 = λ² − 7λ + 6 = (λ − 6)(λ − 1).",
    ),
    ByHand(
        id="seedling_pc1",
        is_direction=True,
        slips=[
            Slip([2 / 3, 1 / 3], *_SUMS_TO_ONE),
            Slip([0.4, 0.2], "dividing by the squared length", "Take the square root first."),
            Slip(
                [1 / _ROOT_5, 2 / _ROOT_5], "the entries in the other order", "Put yours into the top row: is it zero?"
            ),
            Slip([-1 / _ROOT_5, 2 / _ROOT_5], "the eigenvector of the smaller eigenvalue", "Use the larger one here."),
            Slip(
                [2 / _ROOT_5, -1 / _ROOT_5], "reversing only one entry", "The cloud leans upwards, so the signs agree."
            ),
        ],
        hints=(
            "Take the larger eigenvalue off the diagonal of C, and look at the top row.",
            "The top row is (−1, 2), so −1 × first + 2 × second = 0.",
            "The first entry is twice the second. Pick any such vector, and divide it by its length.",
        ),
        why=(
            "With λ = 6 the top row is (−1, 2), so the direction is (2, 1). Its length is √5, which gives (0.894, "
            "0.447)."
        ),
    ),
    ByHand(
        id="seedling_pc2",
        is_direction=True,
        slips=[
            Slip([-1 / 3, 2 / 3], *_SUMS_TO_ONE),
            Slip([1 / _ROOT_5, 2 / _ROOT_5], "a lost minus sign", "Put yours into the top row: is it zero?"),
            Slip(
                [2 / _ROOT_5, -1 / _ROOT_5], "the entries in the other order", "Put yours into the top row: is it zero?"
            ),
            Slip([2 / _ROOT_5, 1 / _ROOT_5], "the eigenvector of the larger eigenvalue", "Use the smaller one here."),
        ],
        hints=(
            "Do as before, with the smaller eigenvalue.",
            "The top row is now (4, 2), so the two entries must have opposite signs.",
            "4 × first + 2 × second = 0. Set the first entry to −1, find the second, and divide by the length.",
        ),
        why="With λ = 1 the top row is (4, 2), so the direction is (−1, 2). Dividing by √5 gives (−0.447, 0.894).",
    ),
    ByHand(
        id="seedling_shares",
        slips=[
            Slip([600 / 7, 100 / 7], "percent for fraction", "Give fractions that add up to 1."),
            Slip([86, 14], "percent for fraction", "Give fractions that add up to 1."),
            Slip([85.7, 14.3], "percent for fraction", "Give fractions that add up to 1."),
            Slip([5 / 7, 2 / 7], "the shares of height and width", "Use the variances along the components."),
            Slip([36 / 37, 1 / 37], "squaring the eigenvalues", "They are variances already."),
            Slip([6 / 7, 1], "the running total", "Give each component's own share."),
        ],
        hints=(
            "A share is a part divided by the whole.",
            "The parts are the two eigenvalues, and the whole is their sum.",
            "The total is 7. You can type each share as a fraction.",
        ),
        why="The total variance is 6 + 1 = 7, so PC1 keeps 6/7, about 86%, and PC2 the other 14%.",
    ),
    ByHand(
        id="sixty_degrees_off",
        slips=[
            Slip(3.5, "splitting the budget half and half", "It is a² and b² that add up to 1, not a and b."),
            Slip(1.75, "taking b to be 1/2 as well", "It is a² and b² that add up to 1, not a and b."),
            Slip(1.5, "leaving out PC2's part", "The rest of the budget, b², goes to the second eigenvalue."),
            Slip(3 + 0.75**0.5, "not squaring a and b", "Each eigenvalue is multiplied by its amount squared."),
            Slip(4.75, "swapping a and b", "a goes with the larger eigenvalue."),
        ],
        hints=(
            "You need a² and b², and you have been given a.",
            "a² is 1/4, and the two squares add up to 1.",
            "Take one quarter of the larger eigenvalue, and three quarters of the smaller.",
        ),
        why="a² = 1/4, so b² = 3/4, and the variance is 1/4 × 6 + 3/4 × 1 = 2.25.",
    ),
]
