"""Unit 01: its solutions are held to other libraries, and to known truths."""

import numpy as np
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from helpers.real import reference
from real_tables import on_each_table, same_axes


@on_each_table
def test_scaling(X):
    X = np.c_[X, np.full(len(X), 4.0), np.full(len(X), 0.1)]
    scaler = StandardScaler().fit(X)
    assert_allclose(reference("standardize")(X), scaler.transform(X), atol=1e-9)
    assert_allclose(reference("column_means")(X), scaler.mean_)


@on_each_table
def test_the_five_steps(X):
    pca = PCA(3, svd_solver="full").fit(X)
    C = reference("covariance")(X)
    variances, axes = reference("principal_axes")(C)
    assert_allclose(variances[:3], pca.explained_variance_)
    same_axes(axes[:3], pca.components_)
    assert_allclose(reference("explained_ratio")(variances)[:3], pca.explained_variance_ratio_)
    assert_allclose(reference("project")(X, pca.mean_, pca.components_), pca.transform(X), atol=1e-8)
    assert_allclose(reference("variance_along")(C, pca.components_[1]), pca.explained_variance_[1])


@on_each_table
def test_repairs(X):
    same_axes(reference("centred_axis")(X), PCA(1).fit(X).components_)
    same_axes(reference("unit_free_axis")(X), PCA(1).fit(StandardScaler().fit_transform(X)).components_)


def test_seedlings():
    X = np.array([[1, 1], [3, 3], [4, 3], [5, 5], [7, 3]])
    pca = PCA().fit(X)
    assert_allclose(reference("seedling_means"), pca.mean_)
    assert_allclose(reference("seedling_matrix"), pca.get_covariance())
    assert_allclose(reference("seedling_variances"), np.diag(pca.get_covariance()))
    assert_allclose(reference("seedling_eigenvalues"), pca.explained_variance_)
    assert_allclose(reference("seedling_shares"), pca.explained_variance_ratio_)
    same_axes([reference("seedling_pc1"), reference("seedling_pc2")], pca.components_)
    assert_allclose(reference("slanted_variance"), np.var(X @ [0.8, 0.6], ddof=1))
    assert_allclose(reference("sixty_degrees_off"), np.var(pca.transform(X) @ [0.5, 0.75**0.5], ddof=1))
