import pytest


@pytest.fixture
def clone(tmp_path, monkeypatch):
    from helpers.editing import Clone  # The tiny course is built only once pytest is configured.

    monkeypatch.setenv("PCALAB_COURSE", str(tmp_path / "clone"))
    return Clone(tmp_path / "clone")
