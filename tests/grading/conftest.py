import pytest


@pytest.fixture
def me(tmp_path, monkeypatch):
    """An instructor with no course folder yet."""
    from helpers.terms import Instructor  # It needs the tiny course, which is built after this file is read.

    return Instructor(tmp_path, monkeypatch)
