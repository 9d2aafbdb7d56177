# %% [markdown]
# # Spread by hand

# %% setup=true
import numpy as np

from pcagrader import check, hint, progress, ready, show_answer

# %% [markdown]
# Here are five seedlings.
#
# | Height | 1 | 3 | 4 | 5 | 7 |
# |:--|--|--|--|--|--|
# | Width | 1 | 3 | 3 | 5 | 3 |

# %%
seedlings = np.array([[1, 1], [3, 3], [4, 3], [5, 5], [7, 3]])

# %% [markdown]
# Find the mean of each feature.

# %% answer="seedling_means"
seedling_means = [20 / 5, 15 / 5]  # [mean height, mean width]

# %% [markdown]
# Find the variance of each feature.

# %% answer="seedling_variances"
seedling_variances = [20 / 4, 8 / 4]  # [variance of height, variance of width]

# %% [markdown]
# Write the variance along a unit vector, given the covariance matrix.


# %% answer="variance_along"
def variance_along(C, w):
    ### BEGIN SOLUTION
    return w @ C @ w
    ### END SOLUTION


# %% [markdown]
# The eigenvalues are 6 and 1. What is the variance along a line at 60° to PC1?

# %% answer="sixty_degrees_off"
sixty_degrees_off = 1 / 4 * 6 + 3 / 4 * 1  # one number

# %% [markdown]
# **Next:** [Build](3-build.ipynb)
