"""A course's solutions, and its notebooks as a learner fills them in."""

import json
import shutil

import matplotlib.pyplot as plt
import nbformat
import numpy as np


class Material:
    def __init__(self, course):
        self.course = course

    def exercise(self, exercise_id):
        return self.course.exercises[exercise_id]

    def lesson(self, path):
        return {lesson.path: lesson for lesson in self.course.lessons}[path]

    def unit(self, unit_id):
        return self.course.units[unit_id]

    def solution_text(self, exercise_id):
        return self.exercise(exercise_id).solution.text

    def reference(self, exercise_id):
        return self.exercise(exercise_id).reference

    def solution(self, exercise_id):
        """The solution, as if a learner had typed it."""
        definition = self.solution_text(exercise_id).partition("\n\n\n")[0]
        namespace = {"np": np, "plt": plt}
        exec(definition, namespace)
        return namespace[exercise_id]

    def learner_notebook(self, lesson, solved=False, **answers):
        """A learner's notebook with these answers typed in, and the rest untouched or solved."""
        notebook = nbformat.reads(self.lesson(lesson).fresh_notebook().decode(), 4)
        for cell in notebook.cells:
            if cell.metadata.get("nbgrader", {}).get("solution"):
                cell.source = answers.get(cell.id, self.solution_text(cell.id) if solved else cell.source)
        return notebook

    def unit_files(self, folder="", unit=None, change=None, **answers):
        """A unit, by default the first, as {path: bytes}, solved but for these answers.

        `change` may edit the Build notebook, or return bytes to stand in its place.
        """
        files = {}
        for lesson in self.unit(unit or next(iter(self.course.units))).lessons:
            notebook = self.learner_notebook(lesson.path, solved=True, **answers)
            content = change(notebook) if change and lesson.name == "3-build" else None
            files[f"{folder}{lesson.name}.ipynb"] = (
                content if isinstance(content, bytes) else json.dumps(notebook).encode()
            )
        return files

    def copy_course(self, folder):
        """A built copy that a test may edit. Commands use it once PCALAB_COURSE names it."""
        for name in ("notebooks", "solutions"):
            shutil.copytree(
                self.course.root / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", "tests")
            )
        shutil.copy(self.course.root / "course.toml", folder)
        return folder
