# %% [markdown]
# # Axes by hand

# %% setup=true
import numpy as np

from pcagrader import check, hint, progress, ready, show_answer

# %% [markdown]
# Two features have the variances 5 and 2, and the covariance 2. Write their matrix.

# %% answer="seedling_matrix"
seedling_matrix = [[5, 8 / 4], [8 / 4, 2]]  # two rows, like [[1, 2], [3, 4]]

# %% [markdown]
# Find PC1 of that matrix, as a unit vector.

# %% answer="seedling_pc1"
seedling_pc1 = [2 / 5**0.5, 1 / 5**0.5]  # [weight of height, weight of width]
