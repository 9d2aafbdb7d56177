# %% [markdown]
# # A way to get it wrong

# %% setup=true
import numpy as np

from pcagrader import check, hand_in, hint, progress, prove_it, ready, show_answer

# %% [markdown]
# This function never centres its table.


# %%
def careless_axis(X):
    return np.linalg.eigh(1.0 * X.T @ X)[1][:, -1]


# %% [markdown]
# Build a table whose mean is far from the origin, and which is longest across the way there.


# %% answer="off_centre"
def off_centre():
    ### BEGIN SOLUTION
    return np.random.default_rng(0).normal([10, 0], [0.5, 2], (100, 2))
    ### END SOLUTION


# %%
if ready("off_centre"):
    far_cloud = np.array(off_centre())
    print("Its mean:", far_cloud.mean(axis=0))

# %% [markdown]
# Why does the careless axis point at the mean?
#
# - **a.** The mean is where most of the points are.
# - **b.** It measures spread around the origin.
# - **c.** There are rounding errors inside `eigh`.

# %% answer="why_the_mean"
why_the_mean = "b"  # "a", "b" or "c"

# %% [markdown]
# Write a function that gives the true PC1.


# %% answer="centred_axis"
def centred_axis(X):
    ### BEGIN SOLUTION
    return np.linalg.eigh(np.cov(X.T))[1][:, -1]
    ### END SOLUTION


# %%
prove_it("01-spread")

# %%
progress()

# %%
hand_in()

# %% [markdown]
# **Next:** [What is lost](../02-axes/1-explain.ipynb)
