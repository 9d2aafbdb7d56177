# %% [markdown]
# # Primer

# %% setup=true
import numpy as np

from pcagrader import check, hint, progress, ready, show_answer

# %%
np.arange(6).reshape(3, 2).mean(axis=0)
