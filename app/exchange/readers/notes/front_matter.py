"""The YAML at the head of a note, as text. No object is built and no alias is expanded."""

import re
from dataclasses import dataclass, field

import yaml

from app.exchange.readers.records import field_key

_BLOCK = re.compile(
    r"\s*+---[ \t]*+\n((?:[ \t]*+(?:#.*+)?\n)*+[\w\"'-]++ ?:.*+\n(?:.*+\n)*?)"
    r"(?:---|\.\.\.)[ \t]*+$",
    re.MULTILINE,
)
_KEY_LINE = re.compile(r"[ \t]*+([\w-]++) ?:(.*)")
_LIST_LINE = re.compile(r"[ \t]*+- (.*)")
_LONGEST = 20_000
_NESTED_UNDER = "metadata"
_NULLS = ("", "~", "null", "Null", "NULL")


@dataclass(frozen=True, slots=True)
class FrontMatter:
    # By field_key. A single value is a list of one.
    fields: dict[str, list[str]] = field(default_factory=dict)
    lines: tuple[str, ...] = ()

    def text(self, key: str) -> str | None:
        return next(iter(self.fields.get(key, ())), None)

    def span(self, key: str) -> tuple[int, int]:
        """The first and last line of a key and its value."""
        keys = ((at, _KEY_LINE.match(line)) for at, line in enumerate(self.lines, start=1))
        first = last = next((at for at, found in keys if found and field_key(found[1]) == key), 1)
        depth = _indent(self.lines[first - 1])
        while last < len(self.lines) - 1 and _indent(self.lines[last]) > depth:
            last += 1
        return first, last


def front_matter_of(text: str) -> FrontMatter:
    block = _BLOCK.match(text[:_LONGEST])
    if not block:
        return FrontMatter()
    fields = _as_yaml(block[1]) or _line_by_line(block[1])
    tidy = {
        key: [one.strip() for one in values if one.strip() not in _NULLS]
        for key, values in fields.items()
        if key != _NESTED_UNDER
    }
    return FrontMatter(tidy, tuple(block[0].split("\n")))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _as_yaml(block: str) -> dict[str, list[str]]:
    # The scanner's time grows with the square of the depth of brackets.
    if block.count("[") + block.count("{") > 200:
        return {}
    try:
        top = yaml.compose(block, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        return {}
    outer = _entries(top)
    entries = _entries(outer.get(_NESTED_UNDER)) | outer
    return {key: _texts(node) for key, node in entries.items()}


def _entries(node: yaml.Node | None) -> dict[str, yaml.Node]:
    if not isinstance(node, yaml.MappingNode):
        return {}
    return {field_key(k.value): v for k, v in node.value if isinstance(k, yaml.ScalarNode)}


def _texts(node: yaml.Node) -> list[str]:
    nodes = node.value if isinstance(node, yaml.SequenceNode) else [node]
    return [one.value for one in nodes if isinstance(one, yaml.ScalarNode)]


def _line_by_line(block: str) -> dict[str, list[str]]:
    """Models write “description: Deploys: never on Fridays”, which is not YAML."""
    fields: dict[str, list[str]] = {}
    values: list[str] = []
    for line in block.split("\n"):
        if listed := _LIST_LINE.match(line):
            values.append(listed[1].strip().strip("\"'"))
        elif keyed := _KEY_LINE.match(line):
            values = [keyed[2].strip().strip("\"'")]
            fields.setdefault(field_key(keyed[1]), values)
    return fields
