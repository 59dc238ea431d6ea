"""Whom another program's user id stands for."""

import re
import unicodedata

from app.beliefs.names import OWNER_NAME, is_owner_name
from app.exchange.reading import FreeText
from app.review.proposal import EntityRef

OWNER = EntityRef(OWNER_NAME)
_OWNER_IDS = frozenset({"default", "default user", "current user", "local user", "main user"})
# What programmers call accounts and parts of a store, and nobody calls a child.
_LABELS = (
    "account admin agent agents ai all anon anonymous api app assistant bot cache chat client "
    "collection config context conversation customer data default demo dev developer docs "
    "documents episodes episodic example facts general global guest history id info instructions "
    "knowledge local main memories memory my new none notes null openmemory org preferences prefs "
    "private procedural prod profile profiles project projects public root sample semantic "
    "session settings shared store system team temp test tester thread todo triples ubuntu "
    "undefined unknown user username users workspace"
)
_NOT_NAMES = frozenset(_LABELS.split())
_GAP = re.compile(r"[\s_.]+")
_PART = re.compile(r"[^\s'’-]+")
_NO_VOWEL_OR_HEX = re.compile(r"[b-df-hj-np-tv-xz]{3,}|[a-f]{7,}")
_MOST_PARTS = 4
_LONGEST_PART = 20


def person_of(user_id: str | None) -> EntityRef | None:
    """The owner for "default_user", Ida Holm for "ida_holm", and nobody for "u_1042"."""
    spaced = _GAP.sub(" ", unicodedata.normalize("NFKC", user_id or "")).strip()
    plain = spaced.replace("-", " ").lower()
    if plain in _OWNER_IDS or is_owner_name(plain) or is_owner_name(plain.replace(" ", "_")):
        return OWNER
    parts = _PART.findall(spaced)
    if not 1 <= len(parts) <= _MOST_PARTS or not all(map(_could_be_in_a_name, parts)):
        return None
    if max(map(len, parts)) == 1:
        return None
    return EntityRef(spaced.title() if spaced.islower() or spaced.isupper() else spaced)


def clues_about(person: EntityRef | None) -> FreeText:
    return FreeText(about_owner=person == OWNER)


def _could_be_in_a_name(part: str) -> bool:
    lower = part.lower()
    return (
        len(part) <= _LONGEST_PART
        # Letters, and the vowel signs of scripts such as Devanagari.
        and all(unicodedata.category(one)[0] in "LM" for one in part)
        # McAdams has two capitals; a random id has more.
        and (part.isupper() or sum(map(str.isupper, part)) <= 2)
        and lower not in _NOT_NAMES
        and not lower.endswith("user")
        and not _NO_VOWEL_OR_HEX.fullmatch(lower)
    )
