# %% [markdown]
# # One number for a house

# %% setup=true
import numpy as np

from pcagrader import check, hint, progress, ready, show_answer
from pcalab import widgets

# %% [markdown]
# An estate agent wants one number for each house. Turn the line until the shadows spread out most.

# %%
widgets.turn_line()

# %% [markdown]
# **Question 1.** Older cars cost less. Once age and price are standardised, which way does PC1 run?
#
# - **a.** Along the axis of age.
# - **b.** Along the axis of price.
# - **c.** Along the rising diagonal.
# - **d.** Along the falling diagonal.

# %% answer="used_cars"
used_cars = "d"  # "a", "b", "c" or "d"

# %% [markdown]
# **Question 2.** Write a card for the agent's window that says what the number means.

# %% [markdown] answer="window_card"
# The number blends bedrooms and bathrooms, in the way that tells the houses apart best. It keeps nearly all of the difference.

# %% [markdown]
# **Next:** [Derive](2-derive.ipynb)
