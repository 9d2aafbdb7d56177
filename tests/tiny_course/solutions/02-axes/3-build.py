# %% [markdown]
# # Axes in NumPy

# %% setup=true
import numpy as np

from pcagrader import check, hand_in, hint, progress, prove_it, ready, show_answer

np.set_printoptions(precision=3)

# %% [markdown]
# Return the mean, the first k components as rows, and their variances.


# %% answer="fit_pca"
def fit_pca(X, k):
    ### BEGIN SOLUTION
    _, singular, axes = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return X.mean(axis=0), axes[:k], singular[:k] ** 2 / (len(X) - 1)
    ### END SOLUTION


# %% [markdown]
# Return the total variance of a table, in little memory however tall it is.


# %% answer="total_variance"
def total_variance(X):
    ### BEGIN SOLUTION
    return X.var(axis=0, ddof=1).sum()
    ### END SOLUTION


# %%
rng = np.random.default_rng(1)
causes = rng.normal(size=(50, 2))
sensor_signal = causes @ rng.normal(size=(2, 6))
sensor_noise = rng.normal(0, 0.1, size=(50, 6))

# %%
from scipy.linalg import svdvals

noisy = sensor_signal + sensor_noise
singular_values = svdvals(noisy)

# %% [markdown]
# Build a signal, and noise that has at least a tenth of its variance.


# %% answer="noise_hoard"
def noise_hoard():
    ### BEGIN SOLUTION
    return np.random.default_rng(0).normal(size=(2, 50, 6)).tolist()
    ### END SOLUTION


# %% [markdown]
# Why does a 95% target keep so many components here?
#
# - **a.** The noise is part of the total.
# - **b.** The signal has many causes.

# %% answer="why_hoarded"
why_hoarded = "a"  # "a" or "b"

# %%
prove_it("02-axes")

# %%
progress()

# %%
hand_in()
