"""Whom and what a statement is about, and where the thing that it names is found."""

import re
from collections.abc import Sequence

from app.review.detectors import leading_person
from app.review.limits import LONGEST_NAME
from app.review.proposal import EntityRef
from app.selection.statements.lexicon import Lexicon
from app.selection.statements.shield import ADDRESS, PATH
from app.selection.surroundings import Surroundings
from store.vocabulary import Kind
from store.words import fold, normal_form

OWNER = "You"

# The bare name of a source file is no place to send anybody.
_PLACE = re.compile(r"[/\\]|\.(?:md|rst|txt|pdf|docx|xlsx|csv|toml|ya?ml)$")


def named_in(text: str, names: Sequence[str], *, as_written: bool = False) -> list[str]:
    """`as_written` asks for the name's capital, so that a garden is not the project Garden."""
    line = f" {normal_form(text)} "
    found = [name for name in names if fold(name) and f" {normal_form(name)} " in line]
    if as_written:
        found = [name for name in found if " " in name or name in text]
    return [name for name in found if not any(name != other and name in other for other in found)]


def project_of(said: str, kind: Kind, around: Surroundings, words: Lexicon) -> str | None:
    named = named_in(said, around.projects, as_written=True)
    if around.project and named_in(said, [around.project]):
        return around.project
    # In one project's conversation, another is meant only by "For Heron, ..." or "Heron uses ...".
    if len(named) == 1 and (
        not around.project or named_in(" ".join(said.split()[: 1 + len(named[0].split())]), named)
    ):
        return named[0]
    is_own = words.find("first_person", said) and not words.find("working", said)
    is_taste = kind in (Kind.PREFERENCE, Kind.FACT) and words.find("tastes", said)
    return None if is_own and (is_taste or words.find("personal", said)) else around.project


def subject_of(
    statement: str, own: str | None, around: Surroundings, words: Lexicon
) -> EntityRef | None:
    """`own` is the speaker's name, if they speak of themselves."""
    people = [name for name in around.people if name != OWNER]
    # "Your sister Ada lives in Rome" is about Ada.
    role = words.opens("your <roles>,? ", statement)
    opening = statement[role.end() if role else 0 :]
    for known in named_in(opening[:LONGEST_NAME], people):
        if opening.startswith(known):
            return EntityRef(known)
    if own and not role and (statement.startswith(own) or not words.rewords):
        return EntityRef(own)
    name = leading_person(opening)
    if name and not named_in(name, [*around.projects, around.project or ""]):
        meant = [one for one in people if one.split()[:1] == [name]]
        return EntityRef(meant[0] if len(meant) == 1 else name)
    return EntityRef(own) if own else None


def link_in(statement: str, words: Lexicon) -> str | None:
    for place in (*ADDRESS.finditer(statement), *PATH.finditer(statement)):
        is_place = "*" not in place[0] and _PLACE.search(place[0])
        if is_place and words.ends("located", statement[: place.start()].rstrip("`\"'“<(")):
            return place[0]
    return None


def attribute_in(statement: str, words: Lexicon) -> tuple[str, str] | None:
    if words.find("<negations>|<conditions>|or", statement):
        return None
    text = words.pattern("^<from_now>,? ").sub("", statement)
    for pattern, form in words.rows("attributes"):
        if found := pattern.match(text):
            return form.format(**found.groupdict()).lower(), found["value"].strip()
    return None
