"""What a learner touches: the notebook commands, their cards, stored progress and the work folder."""

STATE_FOLDER = ".pcalab"
