"""Whether two statements are about one matter and are unlikely both to hold."""

import itertools
from enum import StrEnum

from app.review.likeness.alternatives import are_alternatives
from app.review.likeness.language import Language
from app.review.likeness.orders import Order
from app.review.likeness.outline import Outline
from app.review.likeness.tokens import SUBJECTS, Kind

_LONGEST_NAME = 4  # words


class Clash(StrEnum):
    NUMBER = "number"
    DATE = "date"
    NAME = "name"
    NEGATION = "negation"
    OPPOSITE = "opposite"


def find_clash(one: Outline, other: Outline) -> Clash | None:
    if one.is_past != other.is_past:
        return None
    # A name may go without saying, but "owes Tom 5" and "owes Ann 6" are two matters.
    same_names = one.others <= other.others or other.others <= one.others
    if not same_names or (one.subject and other.subject and one.subject != other.subject):
        return _reversal(one, other) or _other_name(one, other)
    if one.matter.isdisjoint(other.matter) and len(one.matter) + len(other.matter) > 2:
        return None
    return (
        _denial(one, other)
        or _denial(other, one)
        or _other_version(one, other)
        or _other_value(one, other)
        or _reversal(one, other)
        or _other_name(one, other)
        or _other_preference(one, other)
        or (Clash.NAME if are_alternatives(one, other) else None)
    )


def _other_preference(one: Outline, other: Outline) -> Clash | None:
    """Short answers with lists, or long ones without: the later "without" undoes nothing."""
    if not (one.is_ranking and other.is_ranking) or one.matter != other.matter:
        return None
    if one.values != other.values or one.labels != other.labels or one.bounds != other.bounds:
        return None
    mine, theirs = _undenied_sides(one), _undenied_sides(other)
    opposed = any((term, not side) in theirs - mine for term, side in mine - theirs)
    return Clash.OPPOSITE if opposed and one.negated != other.negated else None


def _undenied_sides(outline: Outline) -> set[tuple[str, bool]]:
    opposites = outline.language.opposites
    tokens = itertools.takewhile(lambda token: token.kind is not Kind.NEGATION, outline.tokens)
    return {opposites[token.key] for token in tokens if token.key in opposites}


def _denial(denying: Outline, other: Outline) -> Clash | None:
    """To eat no meat rules out meat on Sundays. No meat on Sundays rules out little."""
    if not (denying.values <= other.values and denying.labels == other.labels):
        return None
    # With one word only, more words make another matter: "does not run", "runs the shop".
    spare = 2 if len(denying.matter) > 1 else 0
    if denying.matter <= other.matter and len(other.matter - denying.matter) <= spare:
        opposed = denying.sides - other.sides
        if denying.negated and not opposed and not other.negated:
            return Clash.NEGATION if denying.matter else None
        if denying.matter == other.matter and denying.values == other.values:
            if len(denying.negated) != len(other.negated):
                more = len(denying.negated) > len(other.negated)
                return Clash.NEGATION if more and not opposed else None
            if denying.negated and denying.negated.isdisjoint(other.negated) and not opposed:
                return Clash.NEGATION if denying.terms != other.terms else None
            if opposed and other.sides - denying.sides and not denying.negated:
                return Clash.OPPOSITE
    if denying.negated or other.negated or denying.values != other.values:
        return None
    extra, lacking = denying.matter - other.matter, other.matter - denying.matter
    if len(extra) == len(lacking) == 1:
        prefixes = denying.language.opposite_prefixes
        words = {prefix + word for prefix in prefixes for word in other.words_of(lacking)}
        if not words.isdisjoint(denying.words_of(extra)):
            return Clash.OPPOSITE
    return None


def _other_version(one: Outline, other: Outline) -> Clash | None:
    if not one.versions or one.negated or other.negated or one.labels != other.labels:
        return None
    if not (one.setting <= other.setting or other.setting <= one.setting):
        return None
    for product in one.versions.keys() & other.versions.keys():
        pairs = itertools.product(one.versions[product], other.versions[product])
        # Version 16.2 is version 16 too.
        if not any(f"{a}.".startswith(f"{b}.") or f"{b}.".startswith(f"{a}.") for a, b in pairs):
            return Clash.NUMBER
    return None


def _other_value(one: Outline, other: Outline) -> Clash | None:
    if one.labels != other.labels or one.sides != other.sides or one.negated != other.negated:
        return None
    smaller, larger = sorted((one.matter, other.matter), key=len)
    if not smaller <= larger or len(larger - smaller) > (len(smaller) + 2) // 3:
        return None
    if (larger - smaller) & (one.proper | other.proper) or one.bounds != other.bounds:
        return None
    # The further word is another verb: "has 2 cats", "wants 3 cats".
    if smaller != larger and one.terms[:1] != other.terms[:1] and (one.is_bare or other.is_bare):
        return None
    differing = {
        slot
        for slot, mine in one.slots.items()
        if (theirs := other.slots.get(slot)) and not (mine <= theirs or theirs <= mine)
    }
    dates = {slot for slot in differing if slot[0] is Kind.DATE}
    if dates == differing:
        # Something done on two days was done twice, and it can be ruled out for both.
        repeats = bool(one.negated) or (one.is_event and other.is_event)
        return Clash.DATE if dates and not repeats else None
    # Another number for another day is another matter: 5 km on Monday, 8 km on Friday.
    repeats = one.is_event and not (one.is_particular and other.is_particular)
    return None if dates or repeats else Clash.NUMBER


def _difference(one: Outline, other: Outline) -> tuple[Order, Order, Order, Order]:
    """What both start with, what each has then, and what both end with."""
    shortest = min(len(one.terms), len(other.terms))
    start = end = 0
    while start < shortest and one.terms[start] == other.terms[start]:
        start += 1
    while end < shortest - start and one.terms[-1 - end] == other.terms[-1 - end]:
        end += 1
    mine, theirs = one.tokens, other.tokens
    return (
        mine[:start],
        mine[start : len(mine) - end],
        theirs[start : len(theirs) - end],
        mine[len(mine) - end :],
    )


def _reversal(one: Outline, other: Outline) -> Clash | None:
    """Tea over coffee, or coffee over tea. Mira reports to Tom, or Tom to Mira."""
    mine, theirs = one.all_terms, other.all_terms
    if len(mine) != len(theirs) or one.negated or not one.is_ranking:
        return None
    changed = [(a, b) for a, b in zip(mine, theirs, strict=True) if a != b]
    if len(changed) != 2 or changed[0] != changed[1][::-1]:
        return None
    between = mine[mine.index(changed[0][0]) : mine.index(changed[0][1])]
    return Clash.OPPOSITE if one.language.both.isdisjoint(between) else None


def _other_name(one: Outline, other: Outline) -> Clash | None:
    if one.negated or other.negated:
        return None
    before, mine, theirs, after = _difference(one, other)
    language = one.language
    if one.subject and other.subject and one.subject != other.subject:
        return Clash.NAME if not mine and not theirs and _is_one_role(before, language) else None
    if not mine or not theirs or not before + after:
        return None
    if not before:
        named = all(token.capital for token in (*mine, *theirs))
        return Clash.NAME if named and _is_one_role(after, language) else None
    # "New York" and "New Delhi" start alike.
    while len(before) > 1 and (before[-1].is_proper or before[-1].key in language.labels):
        before, mine, theirs = before[:-1], [before[-1], *mine], [before[-1], *theirs]
    # One may go on ("at Acme as an engineer"). If both do, each may hold in its own case.
    if _filling(mine) != mine and _filling(theirs) != theirs:
        return None
    mine, theirs = _filling(mine), _filling(theirs)
    my_keys, their_keys = {token.key for token in mine}, {token.key for token in theirs}
    if my_keys <= their_keys or their_keys <= my_keys:
        return None
    return _slot_clash(before, mine, theirs, one.has_capitals or other.has_capitals, language)


def _slot_clash(
    before: Order, mine: Order, theirs: Order, has_capitals: bool, language: Language
) -> Clash | None:
    """Whether the words before two names leave room for one only."""
    if mine[0].is_proper != theirs[0].is_proper and mine[0].kind is theirs[0].kind:
        return None
    named = all(side[0].is_proper or side[0].kind is Kind.LITERAL for side in (mine, theirs))
    words = [token.key for token in before]
    if language.single_slots.end(words):
        labelled = mine[0].key in language.labels and mine[0].key == theirs[0].key
        if labelled:
            return Clash.NUMBER if mine[-1].kind is Kind.NUMBER else Clash.NAME
        return Clash.NAME if named or not has_capitals else None
    if before[-1].kind is Kind.BE and len(before) > 1 and language.several.isdisjoint(words):
        return Clash.NAME if named or not language.choices.isdisjoint(words) else None
    return None


def _filling(tokens: Order) -> Order:
    """The words up to the next phrase, or none if they cannot be a name."""
    words = list(itertools.takewhile(lambda token: token.kind is not Kind.LINK, tokens))
    kinds = (Kind.WORD, Kind.NAME, Kind.LITERAL, Kind.NUMBER)
    fits = 0 < len(words) <= _LONGEST_NAME and all(token.kind in kinds for token in words)
    return words if fits and words[0].kind is not Kind.NUMBER else []


def _is_one_role(tokens: Order, language: Language) -> bool:
    """Whether this reads "is the lead", which only one can be."""
    if len(tokens) < 2 or tokens[0].kind is not Kind.BE:
        return False
    particular = tokens[1].definite or tokens[1].kind in SUBJECTS
    return particular and any(token.key in language.single for token in tokens)
