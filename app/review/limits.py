"""Tidies a proposal's text, and refuses what cannot be stored."""

import re
from contextlib import suppress
from dataclasses import replace

from app.review.gate import texts_of
from app.review.proposal import EntityRef, Past, Proposal, Wording
from app.translation import tr
from store.errors import InvalidInputError
from store.records import ExceptionCase, altered
from store.words import UNSTORABLE, fold

LONGEST_STATEMENT = 20_000
LONGEST_QUOTE = 100_000
LONGEST_DETAIL = 2_000
LONGEST_NAME = 200
LONGEST_LIST = 100

_CONTROLS = re.compile(r"[\x00-\x1f\x7f]")


def tidy_text(text: str | None, what: str, longest: int) -> str | None:
    """None when there is nothing but white space."""
    if text is None:
        return None
    if len(text) > longest:
        raise InvalidInputError(
            tr(
                "The {what} has {count:,} characters; the limit is {longest:,}.",
                what=what,
                count=len(text),
                longest=longest,
            )
        )
    if UNSTORABLE.search(text):
        raise InvalidInputError(tr("The {what} has a character that is not valid text.", what=what))
    return text.strip() or None


def tidy_line(text: str | None, what: str, longest: int = LONGEST_DETAIL) -> str | None:
    if text is None:
        return None
    tidied = tidy_text(text, what, longest)
    return tidied and (" ".join(_CONTROLS.sub(" ", tidied).split()) or None)


def tidy_name(name: str) -> str:
    tidied = tidy_line(name, "name", LONGEST_NAME)
    if not tidied or not _has_a_word(tidied):
        raise InvalidInputError(tr("A name needs at least one letter or digit."))
    return tidied


def tidy_lines(texts: tuple[str, ...], what: str, longest: int = LONGEST_DETAIL) -> tuple[str, ...]:
    _check_count(len(texts), what)
    return tuple(dict.fromkeys(line for text in texts if (line := tidy_line(text, what, longest))))


def tidy_ref(ref: EntityRef | None) -> EntityRef | None:
    if ref is None or not ref.name.strip():
        return None
    return EntityRef(tidy_name(ref.name), ref.kind, tidy_line(ref.note, "note"))


def relation_sentence(subject: str, relation: str, object_: str) -> str:
    return f"{subject} {relation} {object_}"


def tidy_proposal(proposal: Proposal) -> Proposal:
    """A relation without a statement is given the obvious one."""
    subject, object_ = tidy_ref(proposal.subject), tidy_ref(proposal.object)
    relation = tidy_line(proposal.relation, "relation", LONGEST_NAME)
    statement = tidy_text(proposal.statement, "statement", LONGEST_STATEMENT)
    if relation or object_:
        if not (subject and relation and object_):
            raise InvalidInputError(
                tr("A relation needs both of its ends and a label such as “leads”.")
            )
        statement = statement or relation_sentence(subject.name, relation, object_.name)
    if not statement or not _has_a_word(statement):
        raise InvalidInputError(tr("The statement is empty: it needs at least one word."))
    project = tidy_line(proposal.project, "project's name", LONGEST_NAME)
    tidied = altered(
        proposal,
        statement=statement,
        subject=subject,
        relation=relation,
        object=object_,
        project=project and tidy_name(project),
        attribute=tidy_line(proposal.attribute, "attribute", LONGEST_NAME),
        value=tidy_line(proposal.value, "value"),
        exceptions=_tidy_exceptions(proposal.exceptions),
        milestone=tidy_line(proposal.milestone, "milestone", LONGEST_NAME),
        link=tidy_line(proposal.link, "link"),
        triggers=tidy_lines(proposal.triggers, "trigger"),
        source_ref=tidy_line(proposal.source_ref, "source reference"),
        speaker=tidy_line(proposal.speaker, "speaker", LONGEST_NAME),
        quote=tidy_text(proposal.quote, "quote", LONGEST_QUOTE),
        past=proposal.past and _tidy_past(proposal.past),
    )
    if (tidied.attribute is None) != (tidied.value is None):
        raise InvalidInputError(tr("An attribute and its value go together: give both or neither."))
    if tidied.milestone and not tidied.project:
        raise InvalidInputError(tr("A milestone belongs to a project: name the project too."))
    return tidied


def check_stored(record: object) -> None:
    """For a record that arrives whole, as from an export."""
    for text in texts_of(record):
        tidy_text(text, "text", LONGEST_QUOTE)


def _has_a_word(text: str) -> bool:
    return any(map(fold, text))


def _tidy_past(past: Past) -> Past:
    wordings = []
    for one in past.wordings:
        # A fault in an old wording is no reason to lose the present one.
        with suppress(InvalidInputError):
            if text := tidy_text(one.statement, "earlier wording", LONGEST_STATEMENT):
                wordings.append(Wording(text, one.written_at))
    return replace(past, wordings=tuple(wordings))


def _tidy_exceptions(cases: tuple[ExceptionCase, ...]) -> tuple[ExceptionCase, ...]:
    _check_count(len(cases), "exception")
    tidied = ((tidy_line(text, "exception"), until) for text, until in cases)
    return tuple(dict.fromkeys(ExceptionCase(text, until) for text, until in tidied if text))


def _check_count(count: int, what: str) -> None:
    if count > LONGEST_LIST:
        raise InvalidInputError(
            tr(
                "There are {count:,} of “{what}”; the limit is {longest_list}.",
                count=count,
                what=what,
                longest_list=LONGEST_LIST,
            )
        )
