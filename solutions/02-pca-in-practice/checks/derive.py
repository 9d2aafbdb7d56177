"""Unit 02, Derive: what a choice of k keeps, loses and saves."""

from pcagrader.kinds import ByHand, Case, Function, Mistake, Slip

EXERCISES = [
    ByHand(
        id="kept_by_two",
        slips=[
            Slip(80, "percent for fraction", "Give it as a fraction of 1."),
            Slip(8, "the kept variance itself", "Divide by the total."),
            Slip(1, "shares of the kept variance only", "The total includes the components that you drop."),
            Slip(0.3, "the second component's share alone", "Add the first one's."),
            Slip(0.5, "half of the components", "They do not hold equal shares. Add up their eigenvalues."),
            Slip(34 / 36.5, "variances squared again", "Eigenvalues are variances already."),
        ],
        hints=(
            "You need two sums.",
            "One is of the top two eigenvalues, and the other is of all four.",
            "All four add up to 10.",
        ),
        why="The top two hold 5 + 3 = 8 out of a total of 10, which is 80%.",
    ),
    ByHand(
        id="k_for_ninety",
        slips=[
            Slip(2, "stopping before the target", "Two keep only 80%. If you meant position 2, k is a count."),
            Slip(4, "one more than is needed", "Stop as soon as the running total reaches 90%."),
        ],
        hints=(
            "Write down the running total for k = 1, 2, 3 and 4.",
            "It starts 50%, 80%.",
            "The third component adds 1.5 out of 10. Is that enough?",
        ),
        why="The running total goes 50%, 80%, 95%, 100%. The first to reach 90% is the third.",
    ),
    ByHand(
        id="variances_from_svd",
        slips=[
            Slip([10, 5, 2], "singular values taken for variances", "Square them, and divide by n − 1."),
            Slip([100, 25, 4], "the squares, not yet divided", "Divide each by n − 1."),
            Slip([1, 0.5, 0.2], "dividing without squaring", "Square each singular value first."),
            Slip([100 / 11, 25 / 11, 4 / 11], "dividing by n", "Variances divide by n − 1."),
            Slip([50, 12.5, 2], "taking n to be 3", "n is the number of rows."),
        ],
        hints=(
            "Use the last formula, once for each singular value.",
            "n is the number of rows, so n − 1 is 10.",
            "The first is 10² / 10.",
        ),
        why="The squares are 100, 25 and 4. Dividing by n − 1 = 10 gives 10, 2.5 and 0.4.",
    ),
    ByHand(
        id="new_score",
        slips=[
            Slip(28, "projecting without centring", "Subtract the training mean first."),
            Slip(-6, "subtracting the wrong way round", "It is the sample minus the mean."),
            Slip(40**0.5, "the distance from the mean", "The score is only the part of it that lies along v₁."),
        ],
        hints=(
            "Where is the sample, as seen from the mean?",
            "Centred, it is (2, 6).",
            "Multiply each entry by the matching entry of (0.6, 0.8), and add.",
        ),
        why="The centred sample is (2, 6), and 2 × 0.6 + 6 × 0.8 = 6.",
    ),
    ByHand(
        id="rebuilt_sample",
        slips=[
            Slip([3.6, 4.8], "no mean in the reconstruction", "The walk starts at the mean, so add it back."),
            Slip([12, 26], "the original sample", "One score cannot bring it all back. You land on the dotted line."),
            Slip([15.6, 30.8], "starting from the sample", "The walk starts at the mean."),
            Slip([16, 26], "adding the score to each feature", "Multiply it by v₁ first."),
        ],
        hints=(
            "Start at the mean, and walk along v₁.",
            "The length of the walk is your score.",
            "6 × (0.6, 0.8) is (3.6, 4.8). Add that to the mean.",
        ),
        why="(10, 20) + 6 × (0.6, 0.8) = (13.6, 24.8): the point on the line that is nearest to the sample.",
    ),
    ByHand(
        id="squared_miss",
        slips=[
            Slip(2, "the length of the miss, or the mean of the squares", "Add the two squares, and stop there."),
            Slip(0.16, "adding before squaring", "Square each difference first, so that they cannot cancel."),
            Slip(2.8, "adding the sizes of the differences", "Square each one first."),
            Slip(40, "the squared distance from the mean", "Measure from the reconstruction."),
        ],
        hints=(
            "Compare the sample with your reconstruction, feature by feature.",
            "The differences are 12 − 13.6 and 26 − 24.8.",
            "Add the squares of 1.6 and 1.2.",
        ),
        why="The miss is (−1.6, 1.2), and 2.56 + 1.44 = 4.",
    ),
    ByHand(
        id="total_error",
        slips=[
            Slip(2, "the error divided by n − 1", "That is the right-hand side. Multiply up to get the total."),
            Slip(202, "multiplying by n", "The formula has n − 1."),
            Slip(800, "the kept eigenvalues", "The error comes from the dropped ones."),
            Slip(250, "variances squared again", "Eigenvalues are in squared units already."),
            Slip(150, "only the third eigenvalue", "The fourth is dropped too."),
        ],
        hints=(
            "Which eigenvalues are dropped?",
            "Their sum is the total squared error divided by n − 1.",
            "They add up to 2, and n − 1 is 100.",
        ),
        why="The dropped eigenvalues add up to 1.5 + 0.5 = 2, and (n − 1) × 2 = 200.",
    ),
    Function(
        id="numbers_stored",
        points=1,
        cases=lambda rng: [
            Case("a small table", 10, 4, 2),
            *(
                Case("a larger table", *(int(rng.integers(low, 2 * low)) for low in lows))
                for lows in ((40, 12, 3), (20, 90, 6), (300, 50, 15))
            ),
        ],
        compare=lambda got, want, *_: "" if got[0] == want[0] else f"the result should be `{want[0]:.0f}`",
        mistakes=[
            Mistake(
                "counting only the scores", "The components and the mean must be stored too.", [lambda n, p, k: n * k]
            ),
            Mistake(
                "leaving out the mean",
                "Without it, you can rebuild only the centred table.",
                [lambda n, p, k: k * (n + p)],
            ),
            Mistake("leaving out the components", "Scores mean nothing without them.", [lambda n, p, k: n * k + p]),
            Mistake(
                "a mean of the wrong size",
                "The mean has one number for each feature.",
                [lambda n, p, k: k * (n + p) + n, lambda n, p, k: k * (n + p) + 1, lambda n, p, k: k * (n + p) + k],
            ),
            Mistake("storing every component", "Only k of them are kept.", [lambda n, p, k: n * k + p * p + p]),
        ],
        hints=(
            "Read the size of each block off the picture.",
            "A block holds its rows times its columns.",
            "The scores hold `n * k`. Add the other two blocks.",
        ),
        why="The scores are n × k, the components k × p, and the mean 1 × p.",
    ),
    ByHand(
        id="break_even_k",
        slips=[
            Slip(88, "rounding up, or leaving out the mean", "Put 88 into your formula, and compare with 78,400."),
            Slip(77616 / 884, "the exact crossing point", "k is a whole number. Which side of this still saves?"),
            Slip(87.8, "the exact crossing point", "k is a whole number. Which side of this still saves?"),
            Slip(783, "counting only the scores", "Each component costs 784 numbers as well."),
            Slip(99, "the number of components with any variance", "Storage runs out sooner. Use your formula."),
        ],
        hints=(
            "The original table holds 100 × 784 = 78,400 numbers. Your formula must come in below that.",
            "The mean costs 784, once. Each component costs 100 scores and 784 weights.",
            "Solve 884 k + 784 < 78,400, and round down.",
        ),
        why="884 k + 784 < 78,400 gives k < 87.8. So with 100 digits, even k = 88 takes more room than the images.",
    ),
]
