"""Fills the HTML templates, escaping everything by default."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined

from pcagrader.grading.prose import comment_html, lesson_html, verdict_html
from pcagrader.grading.question_text import chosen_option, question_texts, without_notebook_advice


def _points(number: float | None) -> str:
    return "–" if number is None else f"{round(number, 2):g}"


def _rejoined(text: str) -> str:
    """As in Markdown, a line that merely runs on is joined to the one before."""
    return re.sub(r"(?<=\S)\n(?=[^\W\d]|\d+[^\d.)])", " ", text)


_pages = Environment(
    loader=PackageLoader("pcagrader.grading"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_pages.filters |= {
    "markdown": verdict_html,
    "lesson": lesson_html,
    "comment": comment_html,
    "points": _points,
    "rejoined": _rejoined,
    "without_notebook_advice": without_notebook_advice,
    "notebook_title": lambda name: name.partition("-")[2].capitalize() or name,
}
_pages.globals |= {"question_texts": question_texts, "chosen_option": chosen_option}


def render(template: str, **values: object) -> bytes:
    return _pages.get_template(template).render(**values).encode(errors="replace")
