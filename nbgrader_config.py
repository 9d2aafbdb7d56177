"""Lets plain nbgrader release and grade the course from this folder."""

from pathlib import Path

from pcagrader.building.release import configure_clone

c = get_config()
configure_clone(c, Path(__file__).resolve().parent)

c.CourseDirectory.source_directory = "solutions"
# Never notebooks/: `generate_assignment -f` deletes this folder, learners' files included.
c.CourseDirectory.release_directory = "release"
