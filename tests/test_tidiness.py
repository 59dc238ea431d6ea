"""The rules and the store hold no function that nothing names, and none that is written twice."""

import ast
import re
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[1]
CHECKED = ("app", "store", "ui/cli", "ui/mcp")
# Shorter bodies are alike by chance.
FEWEST_WORDS = 6
KEPT = "# Kept for programs written against an earlier release."


def files_in(*folders, pattern="*.py"):
    found = (path for folder in folders for path in (ROOT / folder).rglob(pattern))
    return [path for path in found if "migrations" not in path.parts]


def read(path):
    return path.read_text("utf-8")


@cache
def functions():
    """Those that a decorator registers are called without being named."""
    return [
        (f"{path.relative_to(ROOT).as_posix()}: {node.name}", node)
        for path in files_in(*CHECKED)
        for node in ast.parse(read(path)).body
        if isinstance(node, ast.FunctionDef) and not node.decorator_list
    ]


def shape_of(function):
    """The words of its body, with its parameters numbered."""
    body = function.body[1:] if ast.get_docstring(function) else function.body
    numbers = {one.arg: str(number) for number, one in enumerate(function.args.args)}
    words = re.findall(r"\w+|\S", "\n".join(map(ast.unparse, body)))
    return tuple(numbers.get(word, word) for word in words)


def test_every_function_is_named_somewhere_else():
    paths = files_in("app", "store", "ui", "packaging", "tests")
    paths += files_in("resources", pattern="*.html")
    named = Counter(word for path in paths for word in re.findall(r"\w+", read(path)))
    kept = {name for path in paths for name in re.findall(rf"{KEPT}\ndef (\w+)", read(path))}

    unused = {place: one.name for place, one in functions() if named[one.name] == 1}
    assert [place for place, name in unused.items() if name not in kept] == []


def test_no_two_functions_have_the_same_body():
    places = defaultdict(list)
    for place, function in functions():
        if sum(map(str.isidentifier, shape := shape_of(function))) >= FEWEST_WORDS:
            places[shape].append(place)

    assert [twins for twins in places.values() if len(twins) > 1] == []
