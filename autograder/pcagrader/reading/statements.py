"""Splits a cell into its top-level statements, and says which names each reads and sets. Nothing is run."""

from __future__ import annotations

import ast
import contextlib
import dataclasses
import re
import symtable
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

_LONGEST_CELL, _MOST_BLOCKS, _LONGEST_JOIN = 100_000, 200, 30
_NOT_PYTHON = (SyntaxError, ValueError, RecursionError, MemoryError)
# These cell magics only watch the code below them.
_WRAPPER = re.compile(r"\A(\s*%%(time|capture|prun)\b.*\n)+")
_MAGIC_LINE = re.compile(r"^([ \t]*+(?:[\w.\[\], ]{1,200}+=[ \t]*+)?)(?:!(?!=)|%[A-Za-z]).*", re.M)
_NEW_BLOCK = re.compile(r"^(?![\s#)\]}]|(?:else|elif|except|finally)\b|\.\.\. )(?=.)", re.M)
_ASSIGNED = re.compile(r"\b(?:def|class)\s++(\w++)|\b(\w++)(?=(?:\s*+,\s*+\w++){0,9}\s*+=(?!=))")
_SETS_UNSEEN_NAMES = re.compile(r"\bimport\s*\*|^[ \t]*%(run|pylab|store\s+-r)\b|\bexec\(", re.M)


@dataclass(frozen=True, eq=False)
class Statement:
    text: str
    reads: set[str]
    kind: str = "other"  # Or "import", "constant", "definition" or "unparsed".
    binds: set[str] = field(default_factory=set)
    touches: set[str] = field(default_factory=set)  # Objects whose methods it calls, or parts it assigns.
    reads_when_called: set[str] = field(default_factory=set)
    sets_globals: bool = False

    @property
    def may_bind_anything(self) -> bool:
        return bool(_SETS_UNSEEN_NAMES.search(self.text))


@lru_cache(maxsize=1024)
def statements(source: str) -> tuple[Statement, ...]:
    """Those that share a line stay together. A magic or a slip does not hide the rest of its cell."""
    source = _WRAPPER.sub("", source.replace("\r", "\n"))
    # IPython gives a cell magic, and a cell that is indented as a whole, a meaning of their own.
    if len(source) > _LONGEST_CELL or re.match(r"\n*[ \t]+[^\s#]|\s*+%%", source):
        return (unparsed(source),)
    with warnings.catch_warnings(action="ignore"):
        parsed = _parse(source)
        return tuple(_around_slips(source) if parsed is None else parsed)


def unparsed(text: str) -> Statement:
    """Text to hand to IPython as it is. Any word in it may be a name."""
    binds = {defined or assigned for defined, assigned in _ASSIGNED.findall(text)}
    return Statement(text, set(re.findall(r"\w+", text)), "unparsed", binds)


def needed_for(names: set[str], everything: Sequence[Statement]) -> set[Statement]:
    """The statements that set or change these names, those that they need in turn, and so on."""
    modules = {name for statement in everything if statement.kind == "import" for name in statement.binds}
    setters: dict[str, list[Statement]] = {}
    for statement in everything:
        for name in statement.binds | (statement.touches - modules):
            setters.setdefault(name, []).append(statement)
    found = {statement for statement in everything if statement.may_bind_anything}
    waiting = [*names, *(name for statement in found for name in statement.reads)]
    while waiting:
        more = set(setters.pop(waiting.pop(), ())) - found
        found |= more
        waiting += (name for statement in more for name in statement.reads)
    return found


def _parse(source: str) -> list[Statement] | None:
    for python in dict.fromkeys((source, _MAGIC_LINE.sub(r"\1[]", source))):
        with contextlib.suppress(*_NOT_PYTHON):
            lines, python_lines = source.split("\n"), python.split("\n")
            return [
                _statement("\n".join(lines[span]), "\n".join(python_lines[span]), nodes)
                for span, nodes in _groups(ast.parse(python))
            ]
    return None


def _around_slips(source: str) -> Iterator[Statement]:
    """Takes each unindented line to start a block, and joins blocks where a bracket or a string runs on."""
    blocks = [block for block in _NEW_BLOCK.split(source) if block.strip()]
    if len(blocks) > _MOST_BLOCKS:
        blocks = [source]
    while blocks:
        for count in range(1, min(len(blocks), _LONGEST_JOIN) + 1):
            if (parsed := _parse("".join(blocks[:count]))) is not None:
                break
        else:
            count, parsed = 1, [unparsed(blocks[0].rstrip())]
        yield from parsed
        del blocks[:count]


def _groups(cell: ast.Module) -> Iterator[tuple[slice, list[ast.stmt]]]:
    groups: list[list[ast.stmt]] = []
    for node in cell.body:
        if groups and node.lineno == groups[-1][-1].end_lineno:
            groups[-1].append(node)
        else:
            groups.append([node])
    for nodes in groups:
        first = min(each.lineno for each in (nodes[0], *getattr(nodes[0], "decorator_list", ())))
        yield slice(first - 1, nodes[-1].end_lineno), nodes


def _statement(text: str, python: str, nodes: list[ast.stmt]) -> Statement:
    """`python` is the text with a placeholder for each magic."""
    if python != text:
        words = unparsed(text)
        seen = _statement(python, python, nodes)
        return dataclasses.replace(seen, text=text, reads=words.reads, binds=seen.binds | words.binds)
    table = symtable.symtable(text, "<cell>", "exec")
    inner = [symbol for symbol in _nested_symbols(table) if symbol.is_global()]
    every = [each for node in nodes for each in ast.walk(node)]
    updated = {
        each.target.id for each in every if isinstance(each, ast.AugAssign) and isinstance(each.target, ast.Name)
    }
    deleted = {each.id for each in every if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Del)}
    modules = {alias.name for each in every if isinstance(each, ast.Import) for alias in each.names}
    return Statement(
        text,
        reads={symbol.get_name() for symbol in table.get_symbols() if symbol.is_referenced()}
        | {symbol.get_name() for symbol in inner}
        | updated
        | deleted
        | modules,
        kind=_kind(nodes[0]) if len(nodes) == 1 else "other",
        binds={symbol.get_name() for symbol in table.get_symbols() if symbol.is_assigned() or symbol.is_imported()},
        touches={name for each in every if (name := _may_change(each))},
        reads_when_called={symbol.get_name() for symbol in _deferred_symbols(table) if symbol.is_global()},
        sets_globals=any(symbol.is_assigned() for symbol in inner),
    )


def _may_change(node: ast.AST) -> str:
    """The name of the object whose method this calls, or whose part it assigns."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        node = node.func
    elif not isinstance(node, ast.Attribute | ast.Subscript) or isinstance(node.ctx, ast.Load):
        return ""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _nested_symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    for child in table.get_children():
        yield from child.get_symbols()
        yield from _nested_symbols(child)


def _deferred_symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    """Those in code that runs later. A comprehension has a scope of its own too, but runs at once."""
    for child in table.get_children():
        if child.get_name() in ("listcomp", "setcomp", "dictcomp"):
            yield from _deferred_symbols(child)
        else:
            yield from (*child.get_symbols(), *_nested_symbols(child))


def _kind(node: ast.stmt) -> str:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return "import"
    if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant):
        return "constant"
    return "definition" if isinstance(node, ast.FunctionDef) else "other"
