"""Lets plain nbgrader release and grade the course from this folder."""

from pathlib import Path

from pcagrader.building.release import configure

c = get_config()
configure(c, Path(__file__).parent)

c.CourseDirectory.source_directory = "solutions"
# Never notebooks/: `generate_assignment -f` deletes this folder, learners' files included.
c.CourseDirectory.release_directory = "release"
