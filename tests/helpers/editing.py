"""A copy of the tiny course, as its author edits it."""

from helpers.authors_page import steps
from helpers.tiny import copy_course
from pcagrader.building import generated
from pcagrader.building.build import plan
from pcagrader.course import load_course


class Clone:
    def __init__(self, root):
        self.root = copy_course(root)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new))

    def append(self, name, text):
        self.write(name, f"{self.read(name)}\n{text}\n")

    def add_surveys(self):
        """The new unit of docs/authors.md, whose solution reads survey.csv."""
        self.write("course.toml", 'version = "1"\nshow_answers = true\n')
        for step in steps("Add a unit"):
            step.follow(self.root)

    def offer(self, *units):
        self.write("course.toml", f'version = "1"\nshow_answers = true\nunits = {list(units)}\n')

    def build(self):
        generated.apply(self.root, plan(self.root).changes)
        return load_course(self.root)

    def files(self, folder=""):
        top = self.root / folder
        paths = (path for path in top.rglob("*") if path.is_file() and path.suffix != ".pyc")
        return {path.relative_to(top).as_posix(): path.read_bytes() for path in paths}
