"""What grading runs of a notebook, once it has left out the demonstrations."""

import json

from pcagrader.course import installed_course
from pcagrader.reading.notebook import parse_notebook
from pcagrader.running.runner import Runner
from pcagrader.running.skip_demonstrations import statements_to_run


def parsed(notebook):
    return parse_notebook(json.dumps(notebook).encode(), "notebook", installed_course())


def source_run(notebook):
    read = parsed(notebook)
    return "\n".join(each.text for cell in statements_to_run(read.code_to_judge, read.lesson) for each in cell)


def assert_passes_as_with_every_cell(notebook, workers, folder):
    read = parsed(notebook)
    verdicts = Runner(workers, 60, secret_seed=7).run(read, folder)
    assert verdicts == Runner(workers, 60, secret_seed=7, every_cell=True).run(read, folder)
    assert [verdict.message for verdict in verdicts if not verdict.passed] == []
