# %% [markdown]
# # What is lost

# %% setup=true
import numpy as np

from pcagrader import check, hint, progress, ready, show_answer

# %% [markdown]
# **Question 1.** When does dropping components help a model, and when does it hurt?

# %% [markdown] answer="helps_or_hurts"
# It helps when the quiet components are noise, and hurts when they hold the signal. Only held-out data can tell which.
