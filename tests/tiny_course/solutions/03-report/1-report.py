# %% [markdown]
# # A report

# %% setup=true
import numpy as np

from pcagrader import check, hand_in, hint, progress, prove_it, ready, show_answer

# %% [markdown]
# How many components can 20 patients with 2,000 genes have?

# %% answer="most_components"
most_components = 20 - 1  # one number

# %%
prove_it("03-report")

# %%
progress()

# %%
hand_in()
