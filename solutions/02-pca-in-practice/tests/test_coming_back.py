"""The unit's figures on a new kernel."""

from helpers.kernels import OpenNotebook
from helpers.real import UNIT_2, requires_on_offer


def test_figures_need_no_setup_and_an_older_call_gets_advice_that_works(work):
    requires_on_offer(UNIT_2)
    with OpenNotebook(work / f"{UNIT_2}/1-explain.ipynb") as lab:
        assert "pcalab-still" in lab.run("widgets.turn_teapot()").html
        advice = lab.run("widgets.slide_k(", "widgets.slide_k(pca)")  # As release 0.2.0 has it.
        assert "Run All Above Selected Cell" in advice
        assert lab.follow(advice) == ['X_train, train_labels = data.mnist("train")', "pca = PCA().fit(X_train)"]
        assert "pcalab-still" in lab.run("widgets.slide_k(pca)").html
