"""Which of a learner's .py files go with a notebook."""

import json

from helpers.habits import Habit
from helpers.tiny import COURSE
from pcagrader.reading.notebook import parse_notebook
from pcagrader.reading.own_modules import MOST_MODULES, files_beside, with_own_modules


def test_only_the_modules_that_a_notebook_uses_travel_with_it(tmp_path):
    files = {
        "unit/mine.py": "# coding: latin-1\r\nimport shared  # café".encode("latin-1"),
        "shared.py": b"\xef\xbb\xbfx = 1",
        "unit/diary.py": b"",
        "unit/.ipynb_checkpoints/mine.py": b"",
        "unit/broken.py": b"\xff\xff",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    notebook = parse_notebook(json.dumps(Habit("import mine, broken\ndiary = 1").notebook()).encode(), "", COURSE)
    found = with_own_modules(notebook, files_beside(tmp_path / "unit/3-build.ipynb")).modules
    assert found == {"mine.py": "# coding: latin-1\nimport shared  # café", "shared.py": "x = 1"}
    assert len(with_own_modules(notebook, {f"mine/{n}.py": bytes for n in range(999)}).modules) == MOST_MODULES
