"""Unit 06, Derive: noise, kernels and gradient steps by hand."""

from math import exp, sqrt

from pcagrader.kinds import ByHand, Slip

EXERCISES = [
    ByHand(
        id="noise_by_hand",
        slips=[
            Slip(1.5, "the sum of the dropped eigenvalues", "That is the noise in three directions. Average it."),
            Slip(0.3, "dividing by p, or the smallest eigenvalue alone", "Average the three that are dropped."),
            Slip(0.75, "dividing by k", "Divide by the number dropped, p − k."),
            Slip(sqrt(0.5), "the deviation for the variance", "σ² is the variance, so take no square root."),
            Slip(7, "the kept eigenvalues", "The noise is measured in the dropped ones."),
            Slip(3.1, "the average of all five", "The first two hold signal as well."),
        ],
        hints=("Which eigenvalues are dropped?", "There are p − k = 3 of them.", "Average 0.8, 0.4 and 0.3."),
        why="The three dropped eigenvalues add up to 1.5, so their average is 0.5.",
    ),
    ByHand(
        id="signal_by_hand",
        slips=[
            Slip([10, 4], "the whole eigenvalues", "Part of each is noise."),
            Slip([8.5, 2.5], "subtracting all the dropped variance", "One direction holds only one σ²."),
            Slip([9.75, 3.75], "squaring σ² again", "Your last answer is a variance already."),
            Slip([10.5, 4.5], "adding the noise", "The eigenvalues include it already."),
            Slip([0.95, 0.875], "shares for variances", "Give the signal's variances themselves."),
        ],
        hints=(
            "Each kept eigenvalue has two parts.",
            "Eigenvalue = signal variance + noise variance.",
            "Take your σ² away from 10, and from 4.",
        ),
        why="Noise adds 0.5 to every direction, which leaves 9.5 and 3.5 for the signal.",
    ),
    ByHand(
        id="anomaly_by_hand",
        slips=[
            Slip(34, "the squared distance from the mean", "Take away the part that lies along the sheet."),
            Slip(20, "the part along the sheet", "The error is what remains of the squared distance."),
            Slip(30, "adding the scores before squaring", "Square each score first."),
            Slip(32, "scores that are not squared", "Pythagoras works with squares."),
            Slip(22, "a negative square", "The square of −2 is +4."),
            Slip(sqrt(14), "the length of the miss", "The anomaly score is the squared length."),
        ],
        hints=(
            "You need two sums of squares.",
            "The sample is centred, so its squared distance from the mean is the sum of its five squares.",
            "That comes to 34. Subtract 4² and (−2)².",
        ),
        why="The squared distance from the mean is 34. The sheet accounts for 16 + 4 = 20, and 14 is left over.",
    ),
    ByHand(
        id="likeness_by_hand",
        slips=[
            Slip(exp(-0.2 * sqrt(5)), "a distance that is not squared", "Take no square root."),
            Slip(exp(1), "a missing minus sign", "A likeness is never more than 1."),
            Slip(exp(-1.8), "adding before squaring", "Square each difference, and then add."),
            Slip(exp(-0.6), "differences that are not squared", "Square each one before you add."),
            Slip(exp(-5), "leaving out gamma", "Multiply the squared distance by γ."),
            Slip(0, "dividing by gamma", "Multiply the squared distance by γ."),
            Slip(-1, "the exponent alone", "Now raise e to that power."),
        ],
        hints=(
            "Start with the squared distance between the two samples.",
            "They differ by 2 in one feature, and by 1 in the other.",
            "The squared distance is 5. Multiply by −0.2, and put the result in `np.exp`.",
        ),
        why="The squared distance is 4 + 1 = 5, and e⁻¹ is 0.37. These two samples are exactly one width apart.",
    ),
    ByHand(
        id="centred_kernel_row",
        slips=[
            Slip([-2, -1, 3], "subtracting only the row's mean", "There are two more terms."),
            Slip([-2, -4, -12], "subtracting only the columns' means", "There are two more terms."),
            Slip([-5, -7, -15], "leaving out the overall mean", "Add the mean of all nine entries."),
            Slip([-14, -16, -24], "subtracting the overall mean", "The last term is added."),
            Slip([-8, -7, -3], "one mean for the whole table", "The row's and the column's means come in too."),
        ],
        hints=(
            "First find the mean of each row, and of the whole table. The columns' means equal the rows'.",
            "The rows' means are 3, 6 and 18, and the overall mean is 9.",
            "The first entry is 1 − 3 − 3 + 9. Along the row, only the entry and the column's mean change.",
        ),
        why="The row's mean is 3, the columns' are 3, 6 and 18, and the overall mean is 9. That gives 4, 2 and −6.",
    ),
    ByHand(
        id="kernel_scores_by_hand",
        is_direction=True,
        slips=[
            Slip([18, 18, -18, -18], "the eigenvalue for its square root", "The eigenvalue is s², and you need s."),
            Slip([0.5, 0.5, -0.5, -0.5], "the unit eigenvector itself", "Stretch it by the singular value."),
            Slip([1 / 12, 1 / 12, -1 / 12, -1 / 12], "dividing by the square root", "Multiply by it."),
            Slip([sqrt(3), sqrt(3), -sqrt(3), -sqrt(3)], "dividing by n − 1", "Use the eigenvalue as it is."),
        ],
        hints=(
            "The eigenvector gives the pattern, and the eigenvalue gives the size.",
            "The eigenvalue is the singular value, squared.",
            "Multiply each entry by √36.",
        ),
        why="√36 = 6, so the scores are 3, 3, −3 and −3, or all reversed. Their squares add up to the eigenvalue.",
    ),
    ByHand(
        id="one_weight_step",
        slips=[
            Slip(0.6, "a step uphill", "The slope is negative, and subtracting a negative raises the weight."),
            Slip(1.2, "a slope without its 2", "The slope is 2 (w − 3)."),
            Slip(5, "leaving out the rate", "Multiply the slope by 0.1."),
            Slip(0.4, "the step alone", "Add it to the old weight."),
            Slip(-4, "the slope itself", "Now use it to take the step."),
            Slip(3, "the bottom of the valley", "That takes many steps. Take only one."),
        ],
        hints=("Find the slope at w = 1.", "It is 2 × (1 − 3) = −4.", "Work out 1 − 0.1 × (−4)."),
        why="The slope is −4, so w moves up by 0.4, to 1.4. The loss falls from 4 to 2.56.",
    ),
    ByHand(
        id="two_weight_step",
        slips=[
            Slip([0.85, -0.35], "a step uphill", "The miss is the reconstruction minus x. Subtract each slope."),
            Slip([1.075, 0.55], "slopes without their 2", "Each formula starts with a 2."),
            Slip([-1.5, -6], "the slopes themselves", "Now use them to take the step."),
            Slip([2.5, 6.25], "leaving out the rate", "Multiply each slope by 0.1."),
            Slip([1.6, 0.4], "the slopes swapped", "Each weight moves by its own slope."),
            Slip([1.15, 0.9055], "moving a before finding b's slope", "Both slopes come from the old weights."),
            Slip([1.15, 0.94], "moving a before finding b's slope", "Both slopes come from the old weights."),
            Slip([1.102, 0.85], "moving b before finding a's slope", "Both slopes come from the old weights."),
            Slip([1.51, 0.85], "moving b before finding a's slope", "Both slopes come from the old weights."),
        ],
        hints=(
            "Find the code, then the miss, then the two slopes.",
            "The code is 2, and the miss is 2 × 0.25 − 2 = −1.5.",
            "The slopes are −1.5 for a and −6 for b. Subtract a tenth of each from its weight.",
        ),
        why="The miss is −1.5, so the slopes are −1.5 and −6. That moves a to 1.15, and b to 0.85.",
    ),
]
