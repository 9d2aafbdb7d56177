from pcagrader.checking.by_hand import ByHand

EXERCISES = [
    ByHand(
        id="most_components",
        decimals=0,
        hints=("Try two patients.", "They make a line.", "Take one off."),
        why="Centring costs one direction.",
    ),
]
