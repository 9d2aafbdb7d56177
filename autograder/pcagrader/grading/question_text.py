"""Lifts each question out of its notebook, so that it can be read away from the lesson."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pcagrader.grading.assignment import Paper

_HEADING = re.compile(r"^(#{1,4}) +(?:Part \d+: |\d+\. )?(.+)\n*", re.M)
_BYLINE = re.compile(r"\A# .+\n+\*Unit .+\*$", re.M)
_FENCED = re.compile(r"(^```+.*?^```+$)", re.M | re.S)
_NUMBERED = re.compile(r"\*\*(Question \d+)\.\*\*\s*")
_OPTION = re.compile(r"^- \*\*(\w)\.\*\* (.+(?:\n +\S.*)*)\n?", re.M)
_SENTENCE_END = re.compile(r"(?<=[.?!])[ \n](?=[A-Z*])")
_NOTEBOOK_ADVICE = re.compile(
    r"\b[Rr]un(ning)? (th(is|at|e)|its|your|each|every)( \w+){0,2} (cell|check)|\bRun All\b|\bof the cell\b"
    r"|\bpass its check\b|Replace (the|each) `\.\.\.`|`(hint|show_answer)\("
)


@dataclass(frozen=True)
class QuestionText:
    """All but the title are Markdown."""

    title: str
    asked: str
    options: dict[str, str]  # By letter, if it is multiple choice.
    lead_up: str  # The lesson's text before it, which may hold the numbers that it needs.
    blank: str  # The answer cell as it was handed out.


@lru_cache(256)
def question_texts(paper: Paper) -> dict[str, QuestionText]:
    ids = {question.id for question in paper.questions}
    cells = paper.released["cells"]
    headings = [match for cell in cells if _is_prose(cell) for match in _headings(source(cell))]
    repeated = {title for title, count in Counter(title for _, title in headings).items() if count > 1}
    texts, prose, section, title = {}, list[str](), "", ""
    for cell in cells:
        if cell["id"] in ids:
            texts[cell["id"]], prose = _question(title, prose or [""], source(cell)), []
        elif _is_prose(cell):
            prose.append(_BYLINE.sub("", source(cell)))
            for level, heading in _headings(prose[-1]):
                section = heading if level <= 2 else section
                # Each part of a Break has its own "Build it".
                title = f"{section}: {heading.lower()}" if heading in repeated else heading
    return texts


def source(cell: Any) -> str:
    return "".join(cell["source"])


def chosen_option(exercise_id: str, answer: str, options: dict[str, str]) -> str:
    """The letter that an answer gives, or "" if only running it would tell."""
    values = re.findall(rf"^{exercise_id}\b[^=\n]*=([^#\n]*)", answer, re.M)
    given = [value for value in values if value.strip() != "..."]
    letter = given[-1].strip(" \t;,()[].:\"'").lower() if given else ""
    return letter if letter in options else ""


def without_notebook_advice(markdown: str) -> str:
    """Without the sentences that only make sense in a running notebook."""
    if not _is_advice(markdown):
        return markdown
    parts = _FENCED.split(markdown)
    parts[::2] = ("\n\n".join(map(_without_advice, part.split("\n\n"))) for part in parts[::2])
    return "".join(parts).strip()


def _is_advice(text: str) -> bool:
    return bool(_NOTEBOOK_ADVICE.search(" ".join(text.split())))


def _without_advice(paragraph: str) -> str:
    sentences = _SENTENCE_END.split(paragraph)
    kept = [each for each in sentences if not _is_advice(each)]
    return paragraph if kept == sentences else " ".join(kept)


def _is_prose(cell: Any) -> bool:
    return cell["cell_type"] == "markdown" and "nbgrader" not in cell["metadata"]


def _headings(text: str) -> list[tuple[int, str]]:
    return [(len(match[1]), re.sub(r"[$`*\\]", "", match[2])) for match in _HEADING.finditer(_masked(text))]


def _masked(text: str) -> str:
    """The same length, with code blanked out, since a comment there looks like a heading."""
    return _FENCED.sub(lambda block: "x" * len(block[0]), text)


def _after_last_heading(text: str) -> tuple[str, str]:
    last = [*_HEADING.finditer(_masked(text))][-1:]
    return (text[: last[0].start()], text[last[0].end() :]) if last else ("", text)


def _question(title: str, prose: list[str], blank: str) -> QuestionText:
    before, asked = _after_last_heading(prose[-1])
    options = {letter: " ".join(words.split()) for letter, words in _OPTION.findall(asked)}
    if numbered := _NUMBERED.search(asked):
        title, asked, lead_up = numbered[1], asked[numbered.end() :], ""
    elif options or blank.startswith("def "):  # These need only their own section.
        lead_up = _after_last_heading("\n\n".join(prose[:-1]))[1] if asked == prose[-1] else ""
    else:
        lead_up = _HEADING.sub(r"**\2**\n\n", "\n\n".join([*prose[:-1], before]))
    asked, lead_up = (without_notebook_advice(text).strip() for text in (_OPTION.sub("", asked), lead_up))
    return QuestionText(title, asked, options, lead_up, blank)
