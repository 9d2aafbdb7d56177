"""A course as a value: its units, lessons, exercises and settings, loaded from a folder."""

from pcagrader.course.loading import installed_course, load_course
from pcagrader.course.outline import Course, Lesson, Unit

__all__ = ["Course", "Lesson", "Unit", "installed_course", "load_course"]
