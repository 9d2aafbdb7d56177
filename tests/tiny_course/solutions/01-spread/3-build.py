# %% [markdown]
# # Spread in NumPy

# %% setup=true
import numpy as np

from pcagrader import check, hint, progress, ready, show_answer

# %% [markdown]
# ## 1. Standardise
#
# Give each column mean 0 and deviation 1. A constant column becomes zeros.


# %% answer="standardize"
def standardize(X):
    ### BEGIN SOLUTION
    constant = np.ptp(X, axis=0) == 0
    return np.where(constant, 0, (X - X.mean(axis=0)) / np.where(constant, 1, X.std(axis=0)))
    ### END SOLUTION


# %% [markdown]
# ## 2. Covariance
#
# With $X_c$ for the centred table, $C = \frac{X_c^\top X_c}{n-1}$.


# %% answer="covariance"
def covariance(X):
    ### BEGIN SOLUTION
    centred = X - X.mean(axis=0)
    return centred.T @ centred / (len(X) - 1)
    ### END SOLUTION


# %% [markdown]
# ## 3. Project
#
# Centre on the given mean, and take the dot product with each row of `axes`.


# %% answer="project"
def project(X, mean, axes):
    ### BEGIN SOLUTION
    return (X - mean) @ axes.T
    ### END SOLUTION


# %% [markdown]
# ## 4. Shares
#
# Give each variance as a fraction of their total.


# %% answer="explained_ratio"
def explained_ratio(variances):
    ### BEGIN SOLUTION
    return variances / np.sum(variances)
    ### END SOLUTION


# %% [markdown]
# ## 5. The scree plot
#
# Draw each component's share, and label both axes.


# %% answer="scree_plot"
def scree_plot(variances):
    ### BEGIN SOLUTION
    import matplotlib.pyplot as plt

    _, ax = plt.subplots()
    ax.bar(np.arange(1, len(variances) + 1), variances / variances.sum())
    ax.set(xlabel="Component", ylabel="Share of variance")
    ### END SOLUTION


# %%
houses = np.array([[1.0, 1], [2, 1], [3, 2], [5, 4]])

# %%
if ready("standardize", "covariance", "explained_ratio"):
    print("Shares:", explained_ratio(np.linalg.eigvalsh(covariance(standardize(houses)))))

# %% [markdown]
# **Next:** [Break](4-break.ipynb)
