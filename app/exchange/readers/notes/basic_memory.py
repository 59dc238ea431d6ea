"""Basic Memory's notes: each is one entity, with observations and relations to others."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePosixPath

from app.exchange.readers.mcp_memory import read_entity, relation_words
from app.exchange.readers.notes.inline import plain
from app.exchange.readers.notes.note import Collector, Note, printable, worded
from app.exchange.readers.notes.passages import Passage
from app.exchange.readers.records import field_key
from app.review.limits import LONGEST_DETAIL
from app.review.proposal import EntityRef, Proposal
from store.vocabulary import EntityKind, Kind, SourceType

# Not a checkbox, a timecode, a date or a link.
_CATEGORY = r"\[([^\W\d_][\w /&-]{1,39})\] ++(?=\S)"
_LINK = (
    r"""(?:([^\W\d_][\w-]{0,59}+) |["']([^\W_][^"'\n]{0,59}+)["'] )?"""
    r"\[\[([^\[\]|#\n]++)[^\[\]\n]*+\]\]"
)
_OBSERVATION = re.compile(_CATEGORY)
_RELATION = re.compile(rf"{_LINK} *+(\([^()]*+\))?")
_OBSERVATION_LINE = re.compile(rf"^[-*+] {_CATEGORY}", re.MULTILINE)
_RELATION_LINE = re.compile(rf"^[-*+] (?!\[){_LINK} *+(?:\(.*)?$", re.MULTILINE)
_TAG = re.compile(r"(?<!\S)#[^\W\d][\w/-]*+")
# These name a sort of remark, so two of them are not two values of one thing.
_SORTS = {
    Kind.DECISION: "decision",
    Kind.CONSTRAINT: "constraint requirement rule principle",
    Kind.OPEN_LOOP: "todo task question action nextstep",
    Kind.PREFERENCE: "preference",
    Kind.EPISODE: "lesson learning",
    Kind.FACT: "fact note idea insight observation tip context info detail",
}
_KINDS = {word: kind for kind, words in _SORTS.items() for word in words.split()}
_FIELDS = ("title", "type", "permalink", "created", "modified")


def permalink_of(note: Note) -> str | None:
    """Static site generators have permalinks too, but no type."""
    return note.front.text("permalink") if note.front.text("type") else None


def says_so(note: Note) -> bool:
    if permalink_of(note):
        return True
    observed, related = _OBSERVATION_LINE.search(note.text), _RELATION_LINE.search(note.text)
    titled = note.front.text("title") or "## Observations" in note.text
    return bool((observed and related) or (titled and (observed or related)))


def entity_of(note: Note) -> EntityRef | None:
    """None for pasted text with no title."""
    heading = next((one.headings[0] for one in note.outline.passages if one.headings), "")
    stem = PurePosixPath(note.name).name[: len(PurePosixPath(note.base).stem)]
    name = printable(note.front.text("title") or stem or heading)
    if not any(map(str.isalnum, name)):
        return None
    return read_entity({"name": name, "entitytype": printable(note.front.text("type") or "note")})


def entities_by_link(notes: Iterable[Note]) -> dict[str, EntityRef]:
    return {
        field_key(name): entity
        for note in notes
        if (entity := entity_of(note))
        for name in (permalink_of(note), PurePosixPath(note.base).stem, entity.name)
        if name
    }


def in_words(passage: Passage, subject: str) -> str:
    """For a note that borrows the syntax without being about one entity."""
    if observation := _OBSERVATION.match(passage.own_text):
        return passage.lead + _labelled(observation)
    relation = _relation_in(passage)
    if relation and subject:
        return " ".join(filter(None, (subject, _label(relation), relation[3], relation[4])))
    return passage.text


def collect(into: Collector, known: dict[str, EntityRef]) -> None:
    note, entity = into.note, entity_of(into.note)
    said_at = into.moment(note.front.text("modified") or note.front.text("created"))
    common = Proposal("", source_type=SourceType.OBSERVED, said_at=said_at)
    if entity:
        into.reading.entities.append(entity)
        if entity.kind is EntityKind.PROJECT:
            common = replace(common, project=entity.name)
        else:
            common = replace(common, subject=entity)
    observations = [_OBSERVATION.match(one.own_text) for one in note.outline.passages]
    uses = Counter(field_key(one[1]) for one in observations if one)
    for passage, observation in zip(note.outline.passages, observations, strict=True):
        relation = _relation_in(passage)
        if relation and entity:
            into.count(relations=1)
            into.add(passage, _related(common, entity, relation, known), names_sought=False)
            continue
        proposal = worded(common, passage.text)
        if observation:
            single = entity is not None and uses[field_key(observation[1])] == 1
            proposal = _observed(common, passage, observation, single)
        into.count(observations=bool(observation or _TAG.search(passage.text)))
        into.add(passage, proposal, names_sought=not entity)
    into.count(entities=entity is not None, observations=0, relations=0)
    into.ignore_other_fields(_FIELDS)


def _relation_in(passage: Passage) -> re.Match[str] | None:
    alone = passage.own_text == plain(passage.written)
    return _RELATION.fullmatch(passage.written) if alone else None


def _label(relation: re.Match[str]) -> str:
    return relation_words(relation[1] or relation[2] or "links_to")


def _labelled(observation: re.Match[str]) -> str:
    category, content = observation[1], observation.string[observation.end() :]
    if field_key(category) in _KINDS:
        return content
    return f"{category[0].upper()}{category[1:].replace('_', ' ')}: {content}"


def _observed(
    common: Proposal, passage: Passage, observation: re.Match[str], single: bool
) -> Proposal:
    proposal = worded(common, passage.lead + _labelled(observation))
    if kind := _KINDS.get(field_key(observation[1])):
        return replace(proposal, kind=kind)
    value = " ".join(_TAG.sub("", passage.own_text[observation.end() :]).split())
    if single and 0 < len(value) <= LONGEST_DETAIL:
        return replace(proposal, attribute=observation[1].replace("_", " "), value=value)
    return proposal


def _related(
    common: Proposal, start: EntityRef, relation: re.Match[str], known: dict[str, EntityRef]
) -> Proposal:
    target, label = relation[3].strip(), _label(relation)
    end = known.get(field_key(target)) or EntityRef(target, EntityKind.THING)
    projects = (one.name for one in (start, end) if one.kind is EntityKind.PROJECT)
    return replace(
        common,
        statement=" ".join(filter(None, (start.name, label, end.name, relation[4]))),
        subject=start,
        relation=label,
        object=end,
        project=next(projects, None),
    )
