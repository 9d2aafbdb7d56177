"""Answers in OpenML's place, so that scikit-learn's own caching and ARFF parser run with no network."""

import gzip
import hashlib
import io
import json
from functools import cache
from urllib.response import addinfourl

import numpy as np
import pandas as pd
from sklearn.datasets import _openml

KINDS = {f"Var{number}": "numeric" if number <= 190 else "nominal" for number in range(1, 231)}
KINDS |= {"Var1": "integer", "CHURN": "nominal"}


@cache
def rows():
    """500 made-up rows. The last column of numbers, and the last of categories, are wholly empty."""
    rng = np.random.default_rng(0)
    numbers = rng.normal(50, 9, (500, 5)) @ rng.normal(size=(5, 190)) + rng.normal(size=(500, 190))
    table = pd.DataFrame(np.c_[numbers.astype(int).astype(str), rng.choice(["oslk", "Al6Z"], (500, 40))])
    table = table.mask(rng.random(table.shape) < np.r_[[0.1] * 40, [0.97] * 149, 1, [0.5] * 39, 1])
    return table.assign(CHURN=rng.choice([-1, 1], 500)).to_csv(header=False, index=False, na_rep="?")


def serve(monkeypatch, copies=0, checksum=None, error=None):
    """Replaces the one function through which scikit-learn downloads."""
    header = "".join(f"@attribute {name} {kind}\n" for name, kind in KINDS.items())
    arff = f"@relation stand_in\n{header}@data\n{rows() * copies}".encode()
    description = {"name": "stand_in", "version": "1", "status": "active", "format": "ARFF", "description": ""}
    description |= {"file_id": "7", "url": "https://openml.invalid/data/v1/download/7"}
    description["md5_checksum"] = checksum or hashlib.md5(arff).hexdigest()
    flags = {"is_ignore": "false", "is_row_identifier": "false", "number_of_missing_values": "0"}
    features = [
        {"index": str(index), "name": name, "data_type": kind, "is_target": str(name == "CHURN").lower(), **flags}
        for index, (name, kind) in enumerate(KINDS.items())
    ]
    pages = {
        "data/1112": json.dumps({"data_set_description": description}).encode(),
        "features/1112": json.dumps({"data_features": {"feature": features}}).encode(),
        "qualities/1112": b"{}",
        "download/7": arff,
    }

    def urlopen(request):
        if error:
            raise error
        page = "/".join(request.full_url.split("/")[-2:])
        return addinfourl(io.BytesIO(gzip.compress(pages[page], 1)), {"Content-Encoding": "gzip"}, request.full_url)

    monkeypatch.setattr(_openml, "urlopen", urlopen)
    monkeypatch.setattr(_openml.time, "sleep", lambda seconds: None)
