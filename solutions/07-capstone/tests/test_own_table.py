"""Unit 07: the capstone runs on a learner's own table."""

import json

import numpy as np
import pandas as pd
import pytest

from helpers import checked, graded, save, zipped
from helpers.real import requires_on_offer
from pcalab.tables.problems import TableError
from pcalab.tables.study import MOST_ROWS, prepare

from .lesson import on_file, run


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
    requires_on_offer("07-capstone")
    notebook = on_file("absent.xlsx")
    rows = checked(save(notebook, tmp_path / "work" / "1-capstone.ipynb"))
    assert rows and all(row["score"] == row["max"] for row in rows.values())
    download = zipped({"ada/1-capstone.ipynb": json.dumps(notebook)}, tmp_path / "download.zip")
    (grade,) = graded(download, tmp_path / "course").values()
    assert float(grade["auto_score"]) == float(grade["auto_max"]) == sum(row["max"] for row in rows.values())
