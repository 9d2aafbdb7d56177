# %% [markdown]
# # Start here

# %% setup=true
import numpy as np

from pcagrader import check, hint, progress, ready, show_answer

# %% [markdown]
# Write a function that gives the mean of each column.


# %% answer="column_means"
def column_means(X):
    ### BEGIN SOLUTION
    return np.mean(X, axis=0)
    ### END SOLUTION


# %% [markdown]
# If NumPy is new to you, begin with the [primer](primer.ipynb).
#
# | Unit | Notebooks |
# |:--|:--|
# | **01 Spread** | [Explain](01-spread/1-explain.ipynb) · [Derive](01-spread/2-derive.ipynb) · [Build](01-spread/3-build.ipynb) · [Break](01-spread/4-break.ipynb) |
# | **02 Axes** | [Explain](02-axes/1-explain.ipynb) · [Derive](02-axes/2-derive.ipynb) · [Build](02-axes/3-build.ipynb) |
# | **03 A report** | [Report](03-report/1-report.ipynb) |

# %%
progress()

# %% [markdown]
# **Next:** [One number for a house](01-spread/1-explain.ipynb)
