"""What the card says of a conflict, a duplicate, two names, or memories that have grown old."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from app.attention.items import Reason
from app.attention.reasons import why_it_is_old
from app.attention.settling import PUT_OFF_DAYS, Sides
from app.beliefs.views import MemoryView
from app.translation import tr, trn
from app.vocabulary import Authority, EntityKind
from app.wording import counted, memories
from ui.desktop import wording
from ui.desktop.attention.reading import Named, Old, Reading, TwoMemories, TwoNames
from ui.desktop.detail.parts import chips, excerpt, first_few, headline, link, section
from ui.desktop.editors.details import AUTHORITIES
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Card,
    DetailsGrid,
    Divider,
    Label,
    Mark,
    Meter,
    Span,
    Text,
    Tone,
    side_by_side,
)
from ui.desktop.wording import Tag, sentence_case, shortened

_LONGEST_QUOTE = 240
_LONGEST_SAMPLE = 120
_SAMPLES = 5
_REASON_TAGS = {
    Reason.DUE: Tag(tr("Due for a check"), Tone.WARNING),
    Reason.FADING: Tag(tr("Fading"), Tone.WARNING),
    Reason.UNTOUCHED: Tag(tr("Untouched for a year"), Tone.WARNING),
}
_CONFLICT_NOTE = tr("The one that you do not keep stays in the history. “Neither” retires both.")
_DUPLICATE_NOTE = tr("The one that you keep takes over the other’s exceptions, pin and link.")
_NAMES_NOTE = tr("Merging rewords no memory, and you can split them again at any time.")
_PROJECTS_NOTE = tr(
    "Merging rewords no memory. An agent that may read either project then reads both."
)
_OLD_NOTE = trn(
    "A retired memory is unused but stored. “Later” asks again in {count} day.",
    "A retired memory is unused but stored. “Later” asks again in {count} days.",
    PUT_OFF_DAYS,
)
_SAME_QUESTIONS = {
    EntityKind.PERSON: tr("Is this one person?"),
    EntityKind.PROJECT: tr("Is this one project?"),
    EntityKind.ORGANISATION: tr("Is this one organisation?"),
    EntityKind.THING: tr("Is this one thing?"),
}


class Content(NamedTuple):
    parts: list[QWidget]
    # What the buttons do, where their words leave that open.
    note: str = ""
    # Its last part is two sides, which reach down to their buttons.
    paired: bool = False


def content_of(session: Session, reading: Reading) -> Content:
    if isinstance(reading, TwoMemories):
        return _two_memories(session, reading)
    if isinstance(reading, TwoNames):
        return _two_names(session, reading)
    if len(reading.ids) == 1 and not reading.pairs:
        return _one_old(session, reading)
    return _several(reading)


def _two_memories(session: Session, two: TwoMemories) -> Content:
    sides, today = two.sides, two.now.astimezone().date()
    both = zip((sides.one, sides.other), two.difference, sides.copy_ids, strict=True)
    pair = side_by_side(
        *(_side(session, memory, spans, len(copies), today) for memory, spans, copies in both)
    )
    if two.reason is Reason.CONFLICT:
        title, line, note = tr("Which is right?"), _meanwhile(sides), _CONFLICT_NOTE
    else:
        title, note = tr("Do these say the same?"), _DUPLICATE_NOTE
        line = tr("Until you decide, agents may be given both.")
    return Content([Label(title, Text.HEADING), Label(line, Text.KEY), pair], note, paired=True)


def _meanwhile(sides: Sides) -> str:
    if sides.leading_id is None:
        return tr("Until you decide, agents are given both and told that they conflict.")
    if sides.leading_id == sides.one.id:
        return tr("Until you decide, agents are answered with the left one: it weighs more.")
    return tr("Until you decide, agents are answered with the right one: it weighs more.")


def _side(
    session: Session, memory: MemoryView, spans: Sequence[Span], copies: int, today: date
) -> Card:
    ordinary = memory.authority is Authority.STATEMENT
    standing = [] if ordinary else [Tag(AUTHORITIES[memory.authority])]
    # That it is in a conflict goes without saying here.
    tags = [*standing, *wording.tags(replace(memory, disputed=False))]
    card = Card(
        *([chips(tags)] if tags else []),
        excerpt(memory.statement, spans, Mark.HIGHLIGHT, Text.LARGE),
        *_exceptions(memory),
    )
    card.body.setSpacing(6)
    subject, project = memory.subject, memory.project
    about = tr("about {name}", name=wording.in_sentence(subject)) if subject else None
    where = tr("in {name}", name=project.name) if project else tr("personal")
    lines = (
        wording.dotted(memory.attribute and f"{memory.attribute}: {memory.value}", about, where),
        copies
        and trn(
            "{count} other memory says the same", "{count} other memories say the same", copies
        ),
    )
    facts = "\n".join(sentence_case(line) for line in lines if line)
    for widget in (excerpt(facts, variant=Text.MUTED), Divider(), *_origin(memory, today)):
        card.body.addWidget(widget)
    card.body.addStretch()
    card.body.addWidget(_show_link(session, memory))
    return card


def _exceptions(memory: MemoryView) -> list[QWidget]:
    lead = tr("Exception:")
    lines = [f"{lead} {case.text}" for case in memory.exceptions_in_force]
    build = partial(excerpt, spans=[(0, len(lead))], mark=Mark.STRONG)
    return [first_few(lines, build, 3)] if lines else []


def _origin(memory: MemoryView, today: date) -> list[QWidget]:
    """From its first source, or the first that has a quote."""
    quoted = [one for one in memory.evidence if one.quote]
    parts: list[QWidget] = []
    for evidence in (quoted or memory.evidence)[:1]:
        if evidence.quote:
            parts.append(excerpt(f"“{shortened(evidence.quote, _LONGEST_QUOTE)}”"))
        who = wording.attribution(evidence, today, memory).replace(" · ", "\n", 1)
        source = evidence.source_name and tr("from {source}", source=wording.source_of(evidence))
        count = counted(len(memory.evidence), "source") if len(memory.evidence) > 1 else None
        parts.append(excerpt(wording.dotted(who, source, count), variant=Text.MUTED))
        if caution := wording.quote_caution(evidence):
            parts.append(chips([caution]))
    return parts


def _show_link(session: Session, memory: MemoryView) -> QWidget:
    return link(tr("Show this memory"), partial(session.memory_requested.emit, memory.id))


def _two_names(session: Session, names: TwoNames) -> Content:
    kind = names.sides[0].entity.kind
    parts = [
        Label(_SAME_QUESTIONS[kind], Text.HEADING),
        Label(tr("The names are alike. They stay apart unless you merge them."), Text.KEY),
        side_by_side(*(_named(session, side) for side in names.sides)),
    ]
    return Content(parts, _PROJECTS_NOTE if kind is EntityKind.PROJECT else _NAMES_NOTE, True)


def _named(session: Session, named: Named) -> Card:
    entity = named.entity
    also = tr("also {names}", names=", ".join(entity.aliases)) if entity.aliases else None
    card = Card(
        excerpt(entity.name, variant=Text.STRONG),
        excerpt(wording.dotted(memories(entity.current), also), variant=Text.MUTED),
        Divider(),
        *(excerpt(shortened(one.statement, _LONGEST_SAMPLE)) for one in named.memories),
    )
    card.body.setSpacing(6)
    card.body.addStretch()
    card.body.addWidget(
        link(tr("Show the page"), partial(session.entity_requested.emit, entity.id))
    )
    return card


def _one_old(session: Session, old: Old) -> Content:
    [memory], today = old.memories, old.now.astimezone().date()
    tags = [_REASON_TAGS[old.reason], Tag(wording.KINDS[memory.kind]), *wording.tags(memory)]
    grid = DetailsGrid()
    grid.add_row(
        tr("Confidence"), Meter(memory.confidence), wording.confidence_words(memory, today)
    )
    if memory.subject:
        grid.add_row(tr("About"), memory.subject.name)
    project = memory.project
    grid.add_row(
        tr("Applies to"),
        tr("{name} only", name=project.name) if project else tr("Personal (no project)"),
    )
    parts = [
        chips(dict.fromkeys(tags)),
        headline(memory.statement),
        *_exceptions(memory),
        Label(why_it_is_old(old.reason, memory, old.now), Text.KEY),
        section(
            tr("Where it came from"), Card(*_origin(memory, today), _show_link(session, memory))
        ),
        grid,
    ]
    return Content(parts, _OLD_NOTE)


def _several(old: Old) -> Content:
    count = len(old.ids)
    parts: list[QWidget] = [Label(tr("{count:,} selected", count=count + old.pairs), Text.HEADING)]
    if old.pairs:
        line = tr("Conflicts, duplicates and similar names are settled one at a time.")
        parts.append(Label(line, Text.KEY))
    if count:
        some = trn(
            "What you choose below applies only to the other {count} memory.",
            "What you choose below applies only to the other {count} memories.",
            count,
        )
        line = some if old.pairs else tr("What you choose below applies to all of them.")
        parts.append(Label(line, Text.KEY))
    if samples := old.memories[:_SAMPLES]:
        card = Card(*(Label(shortened(one.statement, _LONGEST_SAMPLE)) for one in samples))
        card.body.setSpacing(6)
        if count > _SAMPLES:
            card.body.addWidget(Label(tr("and {count:,} more", count=count - _SAMPLES), Text.MUTED))
        parts.append(card)
    return Content(parts, _OLD_NOTE if count else "")
