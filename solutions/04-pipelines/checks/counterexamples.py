"""Unit 04, Break: the properties that each construction must have."""

from __future__ import annotations

import numpy as np

from pcagrader.checking.constructions import Unusable, table, varying
from pcagrader.checking.exercise import Finding, fault
from pcagrader.checking.plain import Plain, describe, to_numbers
from pcalab.measures import angle, components_for, spectrum


def _vector(value: Plain, name: str, length: int, each: str) -> np.ndarray:
    found = to_numbers(value)
    if found is None or found.squeeze().shape != (length,):
        raise Unusable(f"`{name}` should hold {length} numbers, one for each {each}. It is {describe(value)}.")
    if not (np.abs(found) < 1e100).all():
        raise Unusable(f"`{name}` holds `nan`, `inf` or numbers too large to square.")
    return found.squeeze()


def _strays(X: np.ndarray) -> int:
    """How many rows, up to one in twenty, a wide gap parts from all the rest."""
    distances = np.sort(np.linalg.norm(X - np.median(X, axis=0), axis=1))[::-1][: len(X) // 20 + 1]
    gaps = distances[:-1] > 4 * distances[1:]
    return int(gaps.argmax()) + 1 if gaps.any() else 0


def outlier_properties(rows: Plain, row: Plain) -> list[Finding]:
    X = table(rows, "X", least_rows=50)
    outlier = _vector(row, "outlier", X.shape[1], "column of `X`")
    variances, axes = spectrum(X)
    if variances[0] < (2 - 1e-9) * variances[1]:
        lead = variances[0] / variances[1]
        return [
            fault("no clear PC1", f"In `X`, PC1 has {lead:.2f} times the variance of PC2. Stretch it to 2 or more.")
        ]
    squares = ((X - X.mean(axis=0)) @ axes[0]) ** 2
    if squares.max() > 0.5 * squares.sum():
        return [
            fault("an outlier already in `X`", "One row holds most of PC1's variance. `X` should be only the crowd.")
        ]
    if strays := _strays(X):
        advice = f"The farthest {strays} of its rows lie over 4 times as far out as any other. It should be one crowd."
        return [fault("an outlier already in `X`", advice)]
    turn = angle(axes[0], spectrum(np.vstack([X, outlier])).axes[0])
    if turn >= 60 - 1e-9:
        return [Finding(True, f"One row turns the PC1 of {len(X):,} others by {turn:.0f}°.")]
    step = outlier - X.mean(axis=0)
    if step.any() and (bearing := angle(step, axes[0])) <= 60:
        advice = (
            f"Seen from the mean, it lies {bearing:.0f}° from PC1, and can turn it no further than that. "
            f"PC1 turns by {turn:.1f}°, and needs 60°."
        )
        return [fault("an outlier too much in line with PC1", advice)]
    advice = (
        f"PC1 turns by {turn:.1f}°, and needs 60°. One squared distance is up against {len(X):,} others. Go further "
        "out."
    )
    return [fault("an outlier that is too near", advice)]


def _classes(value: Plain, name: str, rows: int) -> np.ndarray:
    labels = _vector(value, name, rows, "row")
    if not np.isin(labels, (0, 1)).all():
        raise Unusable(f"`{name}` should hold only the labels 0 and 1.")
    return labels == 1


def _first_axis(X: np.ndarray, name: str) -> np.ndarray:
    variances, axes = spectrum(X)
    if variances[0] < (1 + 1e-6) * variances[1]:
        raise Unusable(f"In `{name}`, PC1 and PC2 tie, so round-off would choose between them. Stretch one.")
    return axes[0]


def refit_properties(train_rows: Plain, train_labels: Plain, test_rows: Plain, test_labels: Plain) -> list[Finding]:
    train, test = table(train_rows, "X_train", least_rows=20), table(test_rows, "X_test", least_rows=20)
    if train.shape[1] != test.shape[1]:
        raise Unusable(
            f"`X_train` and `X_test` need the same columns. Their shapes are {train.shape} and {test.shape}."
        )
    taught, truth = _classes(train_labels, "y_train", len(train)), _classes(test_labels, "y_test", len(test))
    if min(taught.sum(), (~taught).sum()) < 10:
        raise Unusable("`y_train` needs at least 10 rows of each class, for the model to learn from.")
    mean, axis = train.mean(axis=0), _first_axis(train, "X_train")
    learned = (train - mean) @ axis
    zero, one = learned[~taught].mean(), learned[taught].mean()

    def accuracy(scores: np.ndarray, labels: np.ndarray) -> float:
        return float(np.mean((np.abs(scores - one) < np.abs(scores - zero)) == labels))

    if (at_home := accuracy(learned, taught)) < 0.9 - 1e-9:
        advice = (
            f"It gets only {at_home:.1%} of its own training rows. Put the classes far apart, so that PC1 joins them."
        )
        return [fault("a model that never worked", advice)]
    if (proper := accuracy((test - mean) @ axis, truth)) < 0.9 - 1e-9:
        advice = (
            f"Even with the training PCA, the model gets only {proper:.1%}. Along the training PC1, keep each class "
            "where it was."
        )
        return [fault("test rows that fail anyway", advice)]
    own = (test - test.mean(axis=0)) @ _first_axis(test, "X_test")
    refitted = max(accuracy(own, truth), accuracy(-own, truth))
    breaks = Finding(True, f"After refitting, it gets {refitted:.0%} at best.")
    if refitted > 0.65 + 1e-9:
        advice = (
            f"With the luckier sign, the model still gets {refitted:.1%}. The test rows' own mean or PC1 must differ "
            "more from the training one. Use more rows if this is luck."
        )
        breaks = fault("a refit that changes too little", advice)
    return [Finding(True, f"With the training PCA, the model gets {proper:.0%} of your test rows."), breaks]


def quiet_properties(rows: Plain, targets: Plain) -> list[Finding]:
    X = table(rows, "X", least_rows=50)
    y = _vector(targets, "y", len(X), "row of `X`")
    if len(X) < 10 * X.shape[1]:
        raise Unusable(
            f"With {X.shape[1]} columns you need {10 * X.shape[1]} rows. With fewer, even noise can be fitted."
        )
    if not varying(y):
        raise Unusable("Every value of `y` is the same, so there is nothing to predict.")
    X = X[:, varying(X)]
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    variances, axes = spectrum(Z)
    real = np.sqrt(variances) > 1e-12 * np.abs(X / X.std(axis=0)).max()
    shares = ((y - y.mean()) @ Z @ axes[real].T) ** 2 / (variances[real] * (len(y) - 1) * len(y) * y.var())
    k = components_for(variances, 0.95)
    if shares.sum() < 0.9 - 1e-9:
        advice = f"All the components together reach R² = {shares.sum():.3f}, and need 0.9. Put more of `y` into `X`."
        return [fault("a target that the table cannot predict", advice)]
    kept = shares[:k].sum()
    loses = Finding(True, f"A 95% target keeps {k}, with R² = {kept:.2f}.")
    if k >= len(shares):
        advice = (
            "After standardising, a 95% target keeps every component. A small column does not stay quiet, "
            "but the difference between two nearly equal columns does."
        )
        loses = fault("nothing is dropped", advice)
    elif kept > 0.1 + 1e-9:
        advice = f"With k = {k}, R² is {kept:.3f}, and may be 0.1 at most. Keep `y` out of what the columns share."
        loses = fault("the loud components predict too", advice)
    return [Finding(True, f"With every component, R² = {shares.sum():.2f}."), loses]
