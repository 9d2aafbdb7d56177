"""A learner who has finished a lesson, and opens it again on a new kernel."""

from helpers import save
from helpers.kernels import OpenNotebook
from pcagrader.checking.exercise import Verdict
from pcagrader.learner.record import Record

ADVICE = "then run this cell again"


def come_back_to(material, work, path, named=True, **answers):
    """The lesson was finished, saved and shut down. It is now open on a new kernel."""
    for exercise in material.lesson(path).checked:
        Record(work, material.course).save(Verdict(exercise.id, exercise.points, exercise.points, ""))
    return OpenNotebook(save(material.learner_notebook(path, solved=True, **answers), work / f"{path}.ipynb"), named)


def assert_every_cell_works_or_gives_advice_that_does(material, work, path):
    # Quicker than a new kernel for each cell, and as forgetful.
    forget = (
        "from pcagrader.learner import session as _session\n"
        "[globals().pop(_name, None) for _name in _session.history.ever_made - _kept]\n"
        "_session.history.__init__(globals(), _session.history.saved); _session.passed.clear()"
    )
    with come_back_to(material, work, path) as lab:
        lab.evaluate("_kept = set(globals())")
        for cell in lab.code:
            lab.evaluate(forget)
            if ADVICE in (shown := lab.run(cell.id)):
                lab.follow(shown)
                shown = lab.run(cell.id)
            assert (shown.errors, ADVICE in shown, "once you have passed" in shown) == ([], False, False), cell.source
            assert "Correct" in shown or not cell.id.endswith("-check")
