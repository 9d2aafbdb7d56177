"""Unit 05, Derive: the Gram trick, power iteration and joining chunks."""

from pcagrader.kinds import ByHand, Slip

EXERCISES = [
    ByHand(
        id="gram_by_hand",
        slips=[
            Slip([[5, -1, -4], [-1, 2, -1], [-4, -1, 5]], "dividing by n − 1", "G holds the plain dot products."),
            Slip([[10, 2, 8], [2, 4, 2], [8, 2, 10]], "dropping the signs", "A dot product can be negative."),
            Slip([[10, 0, 0], [0, 4, 0], [0, 0, 10]], "the diagonal alone", "Pair each row with the other rows too."),
        ],
        hints=(
            "There are three samples, so G is 3 by 3. It is symmetric.",
            "On the diagonal, each row meets itself: add up the squares of its entries.",
            "The first row with the third gives −1 − 4 − 4 + 1.",
        ),
        why="Each entry is one row times another. Every row of G adds up to 0, because the table is centred.",
    ),
    ByHand(
        id="variance_from_gram",
        slips=[
            Slip(18, "the eigenvalue of G itself", "Divide it by n − 1."),
            Slip(6, "dividing by n, or by p − 1", "There are three samples, and variances divide by n − 1."),
            Slip(4.5, "dividing by p", "Divide by the number of samples, less one."),
            Slip(162, "squaring the eigenvalue", "G is made of squares already."),
        ],
        hints=(
            "G u is G's first column minus its third.",
            "That comes to (18, 0, −18). How many times u is it?",
            "Divide g by n − 1, where n is 3.",
        ),
        why="G u = (18, 0, −18) = 18 u, so g is 18 and the variance is 18 / 2 = 9.",
    ),
    ByHand(
        id="component_from_gram",
        is_direction=True,
        slips=[
            Slip([0, 0, 0, 1], "adding the two rows", "The third row's amount is −1."),
            Slip([0.2, 0.4, 0.4, 0], "dividing by the sum", "Divide by the length: the root of the sum of squares."),
            Slip([2, 4, 4, 0], "a mixture that is not yet of length 1", "Divide every entry by its length."),
            Slip([1, 2, 2, 0], "a mixture that is not yet of length 1", "Divide every entry by its length."),
        ],
        hints=(
            "Subtract the third row of the table from the first.",
            "That gives (2, 4, 4, 0). How long is it?",
            "Its length is the square root of 4 + 16 + 16.",
        ),
        why="The mixture is (2, 4, 4, 0), of length 6. The scores along it are 3, 0 and −3, with the variance 9.",
    ),
    ByHand(
        id="after_two_steps",
        slips=[
            Slip([5, 2], "one step", "Multiply that by C once more."),
            Slip([25, 4], "squaring each entry", "Each new entry is a whole row of C times the vector."),
            Slip([10, 4], "doubling the first step", "Multiply the result of the first step by C."),
            Slip([173, 86], "three steps", "Stop one step sooner."),
            Slip(
                [0.9005, 0.4347], "the rescaled vector", "That is the right direction. Here, leave out the rescaling."
            ),
        ],
        hints=(
            "Each entry of C w is one row of C times w.",
            "The first step gives (5, 2).",
            "The first entry of the second step is 5 × 5 + 2 × 2.",
        ),
        why="(1, 0) becomes (5, 2), and then (29, 14). The ratio of the entries goes from 2.5 to 2.07.",
    ),
    ByHand(
        id="steps_to_settle",
        slips=[
            Slip(4, "stopping a step early", "After four steps the leftover is 1/81, which is still above 0.01."),
            Slip(4.19, "the exact crossing point", "Steps come in whole numbers. Which is the first to pass it?"),
            Slip(3, "the difference, or the square of the ratio", "Each step multiplies the leftover by 4/12."),
        ],
        hints=(
            "With a = b, the leftover starts at 1.",
            "Each step multiplies it by 4/12.",
            "It goes 1/3, 1/9, 1/27, … When is it first below 1/100?",
        ),
        why="Each step divides the leftover by 3. Four steps leave 1/81, and five leave 1/243.",
    ),
    ByHand(
        id="joined_mean",
        slips=[
            Slip(3.5, "the average of the two means", "B has more rows, so it pulls harder."),
            Slip(3, "the move alone, or A's share for B's", "Start at A's mean, and add 3/5 of d."),
            Slip(-2, "d the wrong way round", "d is B's mean minus A's."),
        ],
        hints=("Find n and d first.", "n is 5, and so is d.", "Go three fifths of the way from 1 to 6."),
        why="1 + (3/5) × 5 = 4, which is the mean of 0, 2, 4, 6 and 8.",
    ),
    ByHand(
        id="joined_scatter",
        slips=[
            Slip(10, "the two scatters alone, or the variance", "Add all three terms, and do not divide by n − 1."),
            Slip(16, "d without its square", "The last term holds d²."),
            Slip(35, "d² without its weight", "Multiply it by 2 × 3 / 5."),
            Slip(30, "the last term alone", "Add each chunk's own scatter."),
        ],
        hints=("There are three terms, and the table gives two.", "d is 6 − 1.", "The last term is (2 × 3 / 5) × 25."),
        why="2 + 8 + (6/5) × 25 = 40.",
    ),
]
