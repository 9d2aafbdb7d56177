from pcagrader.checking.choices import Choice
from pcagrader.checking.exercise import Written

EXERCISES = [
    Choice(
        id="used_cars",
        wrong_options={
            "a": ("favouring age", "Both have variance 1."),
            "b": ("favouring price", "Standardising removed the units."),
            "c": ("the wrong diagonal", "Price falls with age."),
        },
        hints=("Sketch the cloud.", "It leans.", "It leans downwards."),
        why="The covariance is negative.",
    ),
    Written(
        id="window_card",
        rubric=("Says what it is made from.", "Says why it is the best.", "Says how much is kept."),
        hints=("Use no jargon.", "Three sentences do.", "Begin with the rooms."),
        why="It speaks in the agent's terms.",
    ),
]
