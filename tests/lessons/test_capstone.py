"""The capstone's numbers on the wine, its references, and its running on other tables."""

import json
import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.stats import sem
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import r2_score
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale

from helpers import checked, graded, save, zipped
from helpers.real import learner_notebook, reference, says
from pcalab import data
from pcalab.tables.problems import TableError
from pcalab.tables.study import MOST_ROWS, prepare

LESSON = "07-capstone/1-capstone"


def on_file(path):
    notebook = learner_notebook(LESSON, solved=True)
    (cell,) = (cell for cell in notebook.cells if cell.source.startswith("path = None"))
    cell.source = cell.source.replace("None", repr(path and str(path)), 1)
    return notebook


def run(path=None):
    """The variables that the solved notebook ends with. Any warning is an error."""
    variables = {"display": lambda picture: None}
    skipped = ("check(", "prove_it(", "progress(")
    with warnings.catch_warnings(action="error"):
        for cell in on_file(path).cells:
            if cell.cell_type == "code" and not cell.source.startswith(skipped):
                exec(cell.source.replace("plots.use_style()", ""), variables)
                variables["ready"] = lambda *names: True
    return variables


@pytest.fixture(scope="module")
def wine():
    return run()


def test_references_agree_with_other_libraries(wine):
    X, Z, contest = wine["X"], scale(wine["X"]), wine["contest"]
    assert pd.Series(wine["groups"]).duplicated().equals(pd.DataFrame(X).duplicated())
    assert_allclose(reference("pc1_grip")(X), [np.max(PCA(1).fit(table).components_ ** 2) for table in (X, Z)])
    scores = PCA(4).fit_transform(Z)
    rebuilt = LinearRegression().fit(scores, Z).predict(scores)
    assert_allclose(reference("kept_per_feature")(Z, 4), r2_score(Z, rebuilt, multioutput="raw_values"))
    folds = [(np.flatnonzero(~test), np.flatnonzero(test)) for test in contest.tests]
    model = make_pipeline(StandardScaler(), PCA(3), Ridge())
    errors = -cross_val_score(model, X, contest.y, cv=folds, scoring="neg_mean_squared_error")
    assert_allclose(wine["errors_chosen"], errors)
    means = wine["errors_with"].mean(0)
    assert wine["k_for_model"] == contest.ks[means <= means.min() + sem(wine["errors_with"])[means.argmin()]][0]


def test_no_twins_are_split(wine):
    for test in wine["contest"].tests:
        assert not set(wine["groups"][test]) & set(wine["groups"][~test])
    assert (np.sum(wine["contest"].tests, axis=0) == 1).all()


def test_numbers_in_the_prose(wine):
    X, shares, k, names = wine["X"], wine["shares"], wine["k"], wine["study"].names
    kept = pd.Series(reference("kept_per_feature")(wine["Z"], k), names)
    with_pca, without = wine["errors_chosen"].mean(), wine["errors_without"].mean()
    for_target = PCA(0.9).fit(wine["Z"]).n_components_
    says(
        LESSON,
        f"{X.shape[1]} chemical measurements of {len(X):,} wines",
        f"{data.red_wine().duplicated().sum()} rows are repeats",
        f"{names[X.var(0).argmax()]} has a grip of {wine['raw_grip']:.0%}",
        f"makes up {wine['raw_grip']:.0%} of PC1",
        f"more than {wine['standardised_grip']:.0%}",
        f"keeps {k} components, and the 90% target keeps {for_target}",
        f"target would need {for_target}",
        f"keep {shares[:k].sum():.0%} of the variance, but only {kept.min():.0%} of {kept.idxmin()}'s",
        f"hold {shares[:k].sum():.0%} of the variance, but only {kept.min():.0%}",
        f"picks {wine['k_for_model']} components. Their error is {with_pca:.3f}, against {without:.3f} without PCA",
        f"was {with_pca:.3f}, against {without:.3f} with all the features and {wine['guessing']:.3f} by guessing",
        f"PCA and {wine['guessing']:.3f} by guessing",
    )
    assert wine["seen_before"].mean() == pytest.approx(0.25, abs=0.02)
    assert 1 < shares[3] / wine["by_chance"][3] < 1.2
    assert (wine["gains"] < 0).all()
    assert wine["errors_with"][:, 0].mean() > 0.98 * wine["guessing"]
    assert_allclose(wine["errors_with"][:, -1], wine["errors_without"])


def test_reading_of_the_components(wine):
    links = [data.red_wine().corrwith(pd.Series(score)) for score in wine["scores"].T[:3]]

    def sides(link):
        return {frozenset(link.index[sign * link > 0.5]) for sign in (1, -1)}

    free, total = "free sulfur dioxide", "total sulfur dioxide"
    assert sides(links[0]) == {frozenset(["fixed acidity", "citric acid", "density"]), frozenset(["pH"])}
    assert sides(links[1]) == {frozenset([free, total]), frozenset(["alcohol"])}
    assert sides(links[2]) == {frozenset([free, "alcohol"]), frozenset(["volatile acidity"])}
    assert abs(links[1]["quality"]) > 2 * abs(links[0]["quality"])


def noise(n, p):
    return pd.DataFrame(np.random.default_rng(0).normal(size=(n, p)).round(2)).add_prefix("m")


def untidy():
    table = noise(40, 3).mask(np.arange(120).reshape(40, 3) % 7 == 0)
    return table.assign(
        row=range(40),
        patient_id=np.arange(40) * 7 % 41,
        site=3,
        blank=np.nan,
        rare=[1.5, 2.5] + [np.nan] * 38,
        who=[f"p{n}" for n in range(40)],
        kind=["$a$", "b", "c"] * 13 + [None],
    )


@pytest.mark.parametrize(
    ("table", "suffix", "tested"),
    [
        (untidy(), "xlsx", True),
        (noise(16, 40), "csv", True),
        (noise(3, 2), "csv", False),
        (
            noise(20, 2).assign(once=[1] + [0] * 19, m1=lambda table: table.m0 * 2, last=np.arange(20) ** 0.5),
            "csv",
            True,
        ),
    ],
    ids=["untidy", "wide", "tiny", "nearly constant"],
)
def test_changing_the_path_is_enough(tmp_path, table, suffix, tested):
    path = tmp_path / f"own.{suffix}"
    (table.to_excel if suffix == "xlsx" else table.to_csv)(path, index=False)
    variables = run(path)
    assert len(variables["X"]) == len(table)
    assert (variables["contest"] is not None) == tested
    assert not tested or np.isfinite(variables["results"]).all()


def test_columns_are_left_out_with_a_reason():
    study = prepare(untidy())
    assert (study.names, study.target.name) == (["m0", "m1", "m2"], "kind")
    assert study.left_out == {
        "looks like an id, a date or a row number": ["row", "patient_id"],
        "constant": ["site"],
        "empty": ["blank"],
        "more than half gaps": ["rare"],
        "not numbers": ["who"],
    }
    assert "Left out: constant: site" in repr(study)
    assert prepare(untidy(), "m0", leave_out=["m1"], keep=["row"]).names == ["m2", "row"]


def test_a_shuffled_index_and_a_date_are_not_features():
    table = noise(30, 3).assign(**{"column 1": np.arange(30) * 7 % 31, "Date": 20240101 + np.arange(30) % 9})
    assert prepare(table).names == ["m0", "m1", "m2"]


def test_a_stand_in_target_is_not_among_the_inputs():
    study = prepare(noise(30, 3))
    assert (study.target.name, study.contest(range(30)).X.shape) == ("m2", (30, 2))


def test_a_long_table_is_sampled_and_says_so():
    study = prepare(noise(MOST_ROWS + 1, 2))
    assert len(study.features) == MOST_ROWS
    assert "drawn at random" in repr(study)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"target": "kid"}, "no column"), ({"target": "who"}, "cannot be"), ({"leave_out": ["m0", "m1"]}, "at least")],
)
def test_what_cannot_be_studied_is_explained(options, message):
    with pytest.raises(TableError, match=message):
        prepare(untidy(), **options)


def test_marks_do_not_depend_on_the_learners_file(tmp_path):
    notebook = on_file("absent.xlsx")
    rows = checked(save(notebook, tmp_path / "work" / "1-capstone.ipynb"))
    assert [row["score"] for row in rows.values()] == [2, 2, 2, 3, 2]
    download = zipped({"ada/1-capstone.ipynb": json.dumps(notebook)}, tmp_path / "download.zip")
    (grade,) = graded(download, tmp_path / "course").values()
    assert float(grade["auto_score"]) == float(grade["auto_max"]) == 11
