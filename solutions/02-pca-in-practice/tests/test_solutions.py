"""Unit 02: its solutions are held to other libraries, and to known truths."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from sklearn.feature_selection import f_classif
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers.real import reference
from real_tables import on_each_table, same_axes


@on_each_table
def test_fit_scaler(X):
    X = np.c_[X, np.full(len(X), 4.0), np.full(len(X), 0.1)]
    scaler = StandardScaler().fit(X)
    assert_allclose(reference("fit_scaler")(X), [scaler.mean_, scaler.scale_])


@on_each_table
def test_the_recipe(X):
    train, test = X[:-3], X[-3:]
    pca = PCA(3, svd_solver="full").fit(train)
    mean, components, variances = reference("fit_pca")(train, 3)
    assert_allclose(mean, pca.mean_)
    assert_allclose(variances, pca.explained_variance_)
    same_axes(components, pca.components_)
    rebuilt = pca.inverse_transform(pca.transform(test))
    assert_allclose(reference("reconstruct")(pca.transform(test), mean, pca.components_), rebuilt)
    assert_allclose(reference("denoise")(test, mean, components), rebuilt)
    assert reference("numbers_stored")(*train.shape, 3) == pca.transform(train).size + components.size + mean.size
    scaler, scaled = pipeline = make_pipeline(StandardScaler(), PCA(3)).fit(train)
    assert_allclose(
        reference("transform")(test, scaler.mean_, scaler.scale_, scaled.components_), pipeline.transform(test)
    )


@pytest.mark.parametrize("target", [0.3, 0.8, 0.9, 0.95, 0.99])
@on_each_table
def test_choose_k(X, target):
    Z = StandardScaler().fit_transform(X)
    assert reference("choose_k")(PCA().fit(Z).explained_variance_, target) == PCA(target).fit(Z).n_components_


@on_each_table
def test_telling_component(X):
    y = np.arange(len(X)) % 2
    scores = PCA(4).fit_transform(X)
    assert reference("telling_component")(scores, y) == f_classif(scores, y)[0].argmax()


def test_cliff_finds_the_rank_that_scikit_learn_infers():
    observed = np.add(*reference("noise_hoard")())
    assert (
        reference("k_at_cliff")(PCA().fit(observed).explained_variance_) == PCA("mle").fit(observed).n_components_ == 2
    )


def with_spectrum(n, singular_values):
    draws = np.random.default_rng(0).normal(size=(n, len(singular_values)))
    return np.linalg.qr(draws - draws.mean(0))[0] * singular_values


def test_what_is_kept_lost_and_saved():
    X = with_spectrum(101, np.sqrt(100 * np.array([5, 3, 1.5, 0.5])))
    two = PCA(2).fit(X)
    assert_allclose(reference("kept_by_two"), two.explained_variance_ratio_.sum())
    assert reference("k_for_ninety") == PCA(0.9).fit(X).n_components_
    assert_allclose(reference("total_error"), np.sum((X - two.inverse_transform(two.transform(X))) ** 2))
    assert_allclose(reference("variances_from_svd"), PCA().fit(with_spectrum(11, [10, 5, 2])).explained_variance_)
    assert reference("break_even_k") == max(k for k in range(100) if reference("numbers_stored")(100, 784, k) < 78_400)


def test_one_sample_there_and_back():
    pca, sample = PCA(1).fit([[7, 16], [10, 20], [13, 24]]), [[12, 26]]
    rebuilt = pca.inverse_transform(pca.transform(sample))[0]
    assert_allclose(reference("new_score"), pca.transform(sample).item())
    assert_allclose(reference("rebuilt_sample"), rebuilt)
    assert_allclose(reference("squared_miss"), np.sum((sample - rebuilt) ** 2))
