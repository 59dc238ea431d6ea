"""Reads what was typed with Whoosh's parser. No text is ever an error."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from whoosh import fields, qparser
from whoosh import query as nodes

from app.search.meaningful import FILLER_WORDS
from store.tables.listing import About, AllOf, AnyOf, Condition, Terms, Without
from store.vocabulary import EntityKind, Kind, Status
from store.words import STEM_MARK, stem, words

LONGEST_QUERY = 1000
_MOST_BRACKETS = 20
_TEXT = "text"
_UNFINISHED = "…"
_ENTITY_FIELDS = {
    "person": EntityKind.PERSON,
    "project": EntityKind.PROJECT,
    "organisation": EntityKind.ORGANISATION,
}

EntityFinder = Callable[[EntityKind, str], frozenset[str]]


@dataclass(slots=True)
class ParsedQuery:
    condition: Condition = field(default_factory=AllOf)
    # What to highlight.
    sought: list[Terms] = field(default_factory=list)
    # Whole words that could be misspelt.
    typed_words: set[str] = field(default_factory=set)
    names_status: bool = False
    # The words as typed, small ones too, without filters and what is ruled out.
    wording: list[str] = field(default_factory=list)
    # It has a phrase, a prefix or an OR, and so is after certain words rather than a meaning.
    literal: bool = False


def parse_query(text: str, find_entities: EntityFinder, *, typing: bool = False) -> ParsedQuery:
    """While `typing`, the last word may be unfinished, so it also matches as a prefix."""
    text = text[:LONGEST_QUERY].translate(_PLAIN_QUOTES)
    if text.count('"') % 2:
        # A phrase that is still being typed may end in half a word.
        text += '"' if text[-1].isspace() or not typing else f'{_UNFINISHED}"'
    if text.count("(") > _MOST_BRACKETS:
        text = text.replace("(", " ").replace(")", " ")
    reader = _Reader(find_entities, open_end=len(text) if typing else None)
    try:
        tree = _parser().parse(text, normalize=False)
    except Exception:
        # Whoosh fails in assorted ways on dangling operators.
        tree = _parser().parse(" ".join(words(text)), normalize=False)
    condition = reader.read(tree, wanted=True)
    reader.note_wording(tree)
    # Signs alone, such as "%", are in no index entry.
    reader.parsed.condition = condition or (AnyOf() if text.strip() else AllOf())
    return reader.parsed


_PLAIN_QUOTES = str.maketrans("“”„", '"""')


@cache
def _parser() -> Any:
    names = (_TEXT, "status", "kind", *_ENTITY_FIELDS)
    # Values reach us whole, and are split into words the way the index does it.
    schema = fields.Schema(**{name: fields.ID() for name in names})
    plugins = [
        qparser.FieldsPlugin(),
        qparser.PrefixPlugin(),
        qparser.PhrasePlugin(),
        qparser.GroupPlugin(),
        qparser.OperatorsPlugin(AndMaybe=None, Require=None, AndNot=None),
    ]
    return qparser.QueryParser(_TEXT, schema, plugins=plugins)


class _Reader:
    def __init__(self, find_entities: EntityFinder, open_end: int | None) -> None:
        self._find_entities = find_entities
        self._open_end = open_end
        self.parsed = ParsedQuery()

    def read(self, node: Any, *, wanted: bool) -> Condition | None:
        """None for a part that asks nothing."""
        if isinstance(node, nodes.Not):
            part = self.read(node.query, wanted=not wanted)
            return part and Without(part)
        if isinstance(node, nodes.And | nodes.Or):
            return self._group(node, wanted=wanted)
        if not isinstance(node, nodes.Term | nodes.Prefix | nodes.Phrase):
            return None
        value = " ".join(node.words) if isinstance(node, nodes.Phrase) else node.text
        if node.fieldname == _TEXT:
            return self._words(node, value, wanted=wanted)
        return self._filter(node.fieldname, value)

    def note_wording(self, node: Any) -> None:
        if isinstance(node, nodes.And):
            for child in node.children():
                self.note_wording(child)
        elif isinstance(node, nodes.Or):
            self.parsed.literal = True
        elif getattr(node, "fieldname", None) == _TEXT:
            if not isinstance(node, nodes.Term):
                self.parsed.literal = True
            elif not node.text.startswith("-") and not node.text.endswith(":"):
                self.parsed.wording.append(node.text)

    def _group(self, node: Any, *, wanted: bool) -> Condition | None:
        children = list(node.children())
        if isinstance(node, nodes.And):
            children = [child for child in children if not self._is_filler(child)] or children
        parts = tuple(part for child in children if (part := self.read(child, wanted=wanted)))
        if not parts:
            return None
        return AllOf(parts) if isinstance(node, nodes.And) else AnyOf(parts)

    def _is_filler(self, node: Any) -> bool:
        plain = isinstance(node, nodes.Term) and node.fieldname == _TEXT
        return plain and node.text.lower() in FILLER_WORDS

    def _words(self, node: Any, value: str, *, wanted: bool) -> Condition | None:
        unfinished = value.endswith(_UNFINISHED) or (
            isinstance(node, nodes.Term) and node.endchar == self._open_end
        )
        if isinstance(node, nodes.Term) and value.startswith("-") and value[1:2].isalpha():
            return Without(Terms(tuple(map(stem, words(value)))))
        if value.rstrip(":") in _parser().schema and value.endswith(":"):
            # A filter whose value is still to be typed.
            return AllOf()
        typed = tuple(words(value))
        if not typed:
            return None
        # Every stem begins with the mark, so as a prefix that would match them all.
        beginning = Terms(typed, prefix=not STEM_MARK.startswith(typed[-1]))
        if isinstance(node, nodes.Prefix):
            choices = [beginning]
        else:
            choices = [Terms(tuple(map(stem, typed)))]
            self.parsed.typed_words.update(typed)
            if wanted and unfinished:
                choices.append(beginning)
        if wanted:
            self.parsed.sought += choices
        return AnyOf(tuple(choices))

    def _filter(self, name: str, value: str) -> Condition:
        if name in _ENTITY_FIELDS:
            found = self._find_entities(_ENTITY_FIELDS[name], value)
            if not found:
                self.parsed.typed_words.update(words(value))
            return About(found)
        start = "_".join(words(value))
        if name == "kind":
            return AnyOf(tuple(kind for kind in Kind if kind.startswith(start)))
        self.parsed.names_status = True
        if start in ("all", "any"):
            return AllOf()
        return AnyOf(tuple(status for status in Status if status.startswith(start)))
