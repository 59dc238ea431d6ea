"""Finds the words that the source offers to translators, and what would defeat a translator.

Babel's own extractor cannot tell a literal from an expression, nor complete `counted`'s plural.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from string import Formatter

# Where each function's literals stand among its arguments.
_LITERALS = {
    "tr": slice(0, 1),
    "marked": slice(0, 1),
    "trn": slice(0, 2),
    "counted": slice(1, 3),
    "Noun": slice(0, 2),
}
_FRAGMENT = re.compile(r"^[ ,;:]| $")
_MODULES = ("app.translation", "app.wording", "store.translation")


@dataclass(frozen=True)
class Message:
    path: str
    line: int
    # The singular, and the plural if a count goes with it.
    forms: tuple[str, ...]


@dataclass(frozen=True)
class Fault:
    path: str
    line: int
    problem: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.problem}"


def placeholders(text: str) -> set[str]:
    """Whole, so that "{name.secret}" is not taken for "{name}"."""
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def read_source(root: Path, places: Iterable[Path]) -> Iterator[Message | Fault]:
    for place in places:
        for file in sorted(place.rglob("*.py")) if place.is_dir() else [place]:
            path = file.resolve().relative_to(root).as_posix()
            for call in _calls(ast.parse(file.read_bytes()), path):
                yield from _read_call(call, path)


def _calls(tree: ast.Module, path: str) -> list[ast.Call]:
    """Other code has functions of the same names, so the imports decide."""
    ours = {"wording.counted", "wording.Noun"}
    for part in tree.body:
        if isinstance(part, ast.ImportFrom) and part.module in _MODULES:
            ours.update(one.name for one in part.names if one.name in _LITERALS)
    if path == "app/wording.py":
        # `counted` itself passes on literals that are read where it is called.
        ours.add("counted")
        tree.body = [part for part in tree.body if getattr(part, "name", "") != "counted"]
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return sorted((one for one in calls if ast.unparse(one.func) in ours), key=attrgetter("lineno"))


def _name(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def _read_call(call: ast.Call, path: str) -> Iterator[Message | Fault]:
    name = _name(call)
    given = call.args[_LITERALS[name]]
    if name == "counted" and [type(one) for one in given] == [ast.Starred]:
        return  # A Noun, which is read where it is made.
    forms = [text for one in given if (text := _literal(one)) is not None]
    if not forms or len(forms) != len(given):
        yield Fault(path, call.lineno, f"{name}() needs its words as literals")
        return
    if name in ("counted", "Noun"):
        forms = [f"{{count}} {form}" for form in (*forms, f"{forms[0]}s")[:2]]
    yield Message(path, call.lineno, tuple(forms))
    for problem in _problems(call, forms):
        yield Fault(path, call.lineno, problem)


def _problems(call: ast.Call, forms: list[str]) -> Iterator[str]:
    if _FRAGMENT.search(forms[0]):
        yield f"{forms[0]!r} is a piece of a sentence; write whole ones"
    if _name(call) not in ("tr", "trn") or any(one.arg is None for one in call.keywords):
        return
    given = {one.arg or "" for one in call.keywords}
    used = set().union(*map(placeholders, forms))
    if _name(call) == "trn":
        given, used = given - {"count"}, used - {"count"}
    if used != given:
        yield f"its placeholders {sorted(used)} are not its values {sorted(given)}"
    for value in call.keywords:
        if word := next(_bare_words(value.value), None):
            yield f"the value {word!r} would stay English"


def _bare_words(value: ast.expr) -> Iterator[str]:
    if isinstance(value, ast.IfExp):
        yield from (*_bare_words(value.body), *_bare_words(value.orelse))
    elif isinstance(value, ast.BoolOp):
        yield from (word for one in value.values for word in _bare_words(one))
    elif re.search("[A-Za-z]", text := _literal(value) or ""):
        yield text


def _literal(node: ast.expr) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None
