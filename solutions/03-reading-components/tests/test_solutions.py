"""Unit 03: its solutions are held to other libraries, and to known truths."""

import numpy as np
from numpy.testing import assert_allclose
from scipy.linalg import fractional_matrix_power, subspace_angles
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA

from helpers.real import reference
from pcalab import data
from pcalab.measures.resampling import standardised

ARRESTS, WINE = data.usarrests(), load_wine().data


def test_the_marks():
    C = np.array([[25, 14], [14, 100]])
    R = C / np.sqrt(np.outer(np.diag(C), np.diag(C)))
    values, vectors = np.linalg.eigh(R)
    assert_allclose(reference("marks_correlation"), R[0, 1])
    assert_allclose(reference("marks_eigenvalues"), values[::-1])
    assert_allclose(reference("music_loadings"), np.abs(vectors[0] * values**0.5)[::-1])


def test_chance_correlations_have_the_stated_size():
    R = np.corrcoef(np.random.default_rng(0).normal(size=(200, 26)))
    typical = np.sqrt(np.mean(R[np.triu_indices(200, 1)] ** 2))
    assert_allclose(reference("share_by_chance"), (1 + typical) / 2, atol=0.005)


def test_whitening_by_hand():
    W = np.array([[0.6, 0.8], [-0.8, 0.6]])
    zca = fractional_matrix_power(W.T * [9, 0.25] @ W, -0.5) @ [1, 3]
    assert_allclose(reference("zca_sample"), zca)
    assert_allclose(reference("whitened_sample"), W @ zca)


def test_whiten_matches_scikit_learn():
    ours, theirs = reference("whiten")(WINE), PCA(whiten=True, svd_solver="full").fit_transform(WINE)
    assert_allclose(ours * np.sign(ours[0] * theirs[0]), theirs, atol=1e-8)


def test_swings_match_scipy():
    Z = standardised(WINE)
    resamples = np.random.default_rng(0).integers(len(Z), size=(3, len(Z)))
    whole = PCA(3).fit(Z).components_
    for rows, angles in zip(resamples, reference("axis_swings")(Z, resamples, 3), strict=True):
        refit = PCA(3).fit(Z[rows]).components_
        assert_allclose(np.radians(angles), [subspace_angles(whole[[j]].T, refit[[j]].T)[0] for j in range(3)])
        assert_allclose(np.radians(reference("plane_swing")(whole, refit)), subspace_angles(whole.T, refit.T).max())


def test_shuffled_noise_reaches_the_marchenko_pastur_edge():
    Z = standardised(np.random.default_rng(0).normal(size=(800, 50)))
    assert_allclose(reference("shuffled_variances")(Z, 10)[:, 0].mean(), (1 + (50 / 800) ** 0.5) ** 2, rtol=0.05)
