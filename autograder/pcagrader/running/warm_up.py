"""Importing this does once, in the fork server, what each of a class's workers would otherwise do for itself."""

import io

import matplotlib.pyplot as plt
import pandas  # noqa: F401
from sklearn import compose, datasets, decomposition, impute, linear_model, model_selection, pipeline  # noqa: F401

import pcagrader.checking.drawing  # noqa: F401
from pcalab import data, plots, widgets  # noqa: F401

figure, ax = plt.subplots(layout="constrained")
ax.imshow([[0, 1]])
ax.bar(0, 1, label="bar")
ax.scatter(0, 1)
ax.legend(title="Fonts and backends load on first use")
figure.savefig(io.BytesIO(), format="png")
plt.close(figure)
