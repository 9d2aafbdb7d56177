"""Unit 06: what its checks do, beyond passing and failing the trial answers."""

import numpy as np
import pytest

from trials import assess


@pytest.mark.filterwarnings("ignore:invalid value")
@pytest.mark.parametrize("floor", [0, -np.inf])
def test_a_root_of_negative_round_off_earns_a_remark(floor):
    def scores(K, k):
        values, vectors = np.linalg.eigh(K)
        return (vectors * np.sqrt(np.maximum(values, floor)))[:, ::-1][:, :k]

    verdict = assess("kernel_pca_scores", scores)
    assert verdict.passed
    assert ("np.maximum" in verdict.message) == (floor < 0)
