"""Unit 01: what its checks do, beyond passing and failing the trial answers."""

import matplotlib.pyplot as plt

from answer_parts import centred
from trials import assess, earns


def test_partial_credit():
    assert earns(assess("standardize", lambda X: centred(X) / X.std(0)), 4 / 5)
    assert earns(assess("seedling_variances", [5, 9]), 1 / 2)
    assert earns(assess("scree_plot", lambda v: plt.plot(v / v.sum())), 1 / 2)
