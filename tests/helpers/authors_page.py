"""Follows the changes in docs/authors.md, with the code that the page itself shows."""

import re
from dataclasses import dataclass
from pathlib import Path

PAGE = Path(__file__).resolve().parents[2] / "docs/authors.md"
_STEP = re.compile(r"(Save this as|Paste this into|in) `([\w./-]+)`[^`\n]*:\n\n```\w+\n(.*?)^```", re.S | re.M)


@dataclass(frozen=True)
class Step:
    verb: str
    path: str
    code: str

    def lines(self, sign):
        return "".join(line[1:] for line in self.code.splitlines(keepends=True) if line[0] == sign)

    def follow(self, root):
        path = root / self.path
        if self.verb == "Save this as":
            path.parent.mkdir(parents=True, exist_ok=True)
            text = self.code
        elif self.verb == "Paste this into":
            above, marker, last_cell = path.read_text(encoding="utf-8").rpartition("# %%")
            text = f"{above}{self.code}\n{marker}{last_cell}"
        else:
            text = path.read_text(encoding="utf-8").replace(self.lines("-"), self.lines("+"))
        path.write_text(text, encoding="utf-8")

    def undo(self, root):
        """If an author has taken this step already."""
        path = root / self.path
        if self.verb == "Save this as":
            path.unlink(missing_ok=True)
        elif path.exists():
            old, new = (self.lines("-"), self.lines("+")) if self.verb == "in" else ("", self.code)
            path.write_text(path.read_text(encoding="utf-8").replace(new, old), encoding="utf-8")

    def fits(self, root):
        """Whether the course still has what this step changes."""
        path = root / self.path
        if self.verb == "Save this as":
            return True
        return path.exists() and (self.verb != "in" or self.lines("-") in path.read_text(encoding="utf-8"))


def steps(*headings):
    """Under these headings or, by default, all."""
    sections = dict(part.split("\n", 1) for part in PAGE.read_text(encoding="utf-8").split("\n## ")[1:])
    return [Step(*found) for heading in headings or sections for found in _STEP.findall(sections[heading])]
