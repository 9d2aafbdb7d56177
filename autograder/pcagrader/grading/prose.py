"""Turns Markdown into HTML that needs no script and no network. Formulas become MathML, and HTML stays text."""

from __future__ import annotations

import html
import re
from functools import cache, lru_cache
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

# What Markdown would take for emphasis in `2*3*4`, `(a+b)**2` or `__init__`.
_OPERATOR = re.compile(r"(?<=[A-Za-z0-9_α-ω)\]'²])\*{1,2}(?=[A-Za-z0-9_α-ω(\[]|[-.]\d)|__[a-z]+__")
_ADDRESS = re.compile(r"(https?://(?:[^\s<>()]|\([^\s<>()]*\))+(?<![.,;:!?'\"]))")
_BREAKS, _LONGEST_UNBROKEN = set("=+≈≤≥→"), 6
_BRACKETED = re.compile(r"\\\((?P<inline>.+?)\\\)|\\\[(?P<block>.+?)\\\]", re.S)


@cache
def lesson_html(markdown: str) -> Markup:
    """The course's own text. A link to another notebook would lead nowhere, so only its words are kept."""
    return Markup(_lessons().render(re.sub(r"\[([^\]]+)\]\([^):]+\.ipynb[^)]*\)", r"\1", markdown)))


@lru_cache(4096)
def verdict_html(markdown: str) -> Markup:
    """It may quote what a student's code raised, so it has no links or formulas."""
    return Markup(_verdicts().render(markdown))


@lru_cache(4096)
def comment_html(markdown: str) -> Markup:
    """As typed in a plain box: each line break is kept, and a bare address is a link."""
    return Markup(_comments().render(markdown))


@cache
def _verdicts() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).disable(["image", "link", "autolink"])


@cache
def _lessons() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    return parser.use(_formulas)


@cache
def _comments() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")
    parser.disable(["image", "heading", "lheading", "reference"])  # "# of rows" is no heading.
    parser.add_render_rule("text", _render_with_links)
    parser.inline.ruler.before("emphasis", "operator", _operator)
    return parser.use(_formulas)


def _formulas(parser: MarkdownIt) -> None:
    parser.use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True).use(amsmath_plugin)
    parser.inline.ruler.before("escape", "bracketed", _bracketed)
    for kind in ("math_inline", "math_inline_double", "math_block", "amsmath"):
        parser.add_render_rule(kind, _render_formula)


def _operator(state: StateInline, silent: bool) -> bool:
    if not (match := _OPERATOR.match(state.src, state.pos)):
        return False
    if not silent:
        state.pending += match[0]
    state.pos = match.end()
    return True


def _bracketed(state: StateInline, silent: bool) -> bool:
    if not (match := _BRACKETED.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("math_inline" if match["inline"] else "math_inline_double", "math", 0)
        token.content = match["inline"] or match["block"]
    state.pos = match.end()
    return True


def _render_with_links(_renderer: Any, tokens: Any, index: int, _options: Any, _env: Any) -> str:
    is_in_link = sum(token.nesting for token in tokens[:index] if token.tag == "a")
    parts = [html.escape(part) for part in _ADDRESS.split(tokens[index].content)]
    if not is_in_link:
        parts[1::2] = (f'<a href="{address}">{address}</a>' for address in parts[1::2])
    return "".join(parts)


def _render_formula(_renderer: Any, tokens: Any, index: int, _options: Any, _env: Any) -> str:
    return _formula(tokens[index].content.strip(), "inline" if tokens[index].type == "math_inline" else "block")


@lru_cache(4096)
def _formula(latex: str, display: str) -> str:
    from latex2mathml.converter import convert_to_element  # It takes a tenth of a second to read its symbols.

    try:
        math = convert_to_element(latex.replace("{aligned}", "{align*}"), display=display)
    except Exception:  # Its errors share no base class. A formula with a slip in it is shown as it was typed.
        return f"<code>{html.escape(latex)}</code>"
    # Its own way of writing this out would let `\text{<b>}` through as HTML.
    for element in math.iter():
        element.text = html.unescape(element.text or "")
        element.attrib.pop("href", None)
    pieces = "".join(tostring(piece, "unicode", short_empty_elements=False) for piece in _pieces(math[0], display))
    return f'<span class="formula {display}">{pieces}&NoBreak;</span>'  # A comma after it stays on its line.


def _pieces(row: Element, display: str) -> list[Element]:
    """A browser breaks no line inside a formula. Cut before each = and +, a long one wraps on a phone."""
    pieces: list[Element] = []
    for term in row:
        is_break = term.tag == "mo" and term.text in _BREAKS and len(row) > _LONGEST_UNBROKEN
        if is_break and pieces:
            term.set("form", "infix")
        if is_break or not pieces:
            pieces.append(Element("math", displaystyle=str(display == "block").lower()))
            SubElement(pieces[-1], "mrow")
        pieces[-1][0].append(term)
    return pieces
