"""`hand_in()`, which ends each unit."""

from pcagrader.errors import CourseError
from pcagrader.learner import session
from pcagrader.learner.record import Record


def hand_in(name: str = "") -> object:
    """Zip this unit's saved notebooks under your name, try the zip as grading will, and offer it to download."""
    if session.nbgrader_step():
        return None
    # The runner is slow to import, and every unit's last notebook imports this module.
    from pcagrader.handing_in.receipt import hand_in_unit
    from pcagrader.handing_in.receipt_card import ReceiptCard

    history, folder = session.history, session.folder
    this = history.notebook() if history else None
    unit = this.notebook.lesson.unit if this and this.notebook.lesson else ""
    if this and not unit:
        raise CourseError("This page is not handed in. Run hand_in() in one of a unit's notebooks.")
    unsaved = this.path if this and history and history.has_unsaved_work() else None
    try:
        receipt = hand_in_unit(
            session.course,
            folder,
            str(name),
            into=Record(folder, session.course).folder.parent,
            unit=unit,
            unsaved=unsaved,
        )
    except OSError as error:
        raise CourseError(f"The zip could not be written: {error.strerror}.") from None
    return ReceiptCard(receipt, folder)
