"""Whether a statement can be understood alone, and what its pronouns stand for."""

import re
from collections.abc import Sequence

from app.review.detectors.people import listed
from app.selection.statements.lexicon import Lexicon
from app.selection.statements.trimming import WORD, content_words, opening_of, tidy
from store.words import fold

_NAME = re.compile(r"(?<![\w'’])[^\W\d_a-z][^\W\d_]+(?: [^\W\d_a-z][^\W\d_]+){0,2}")
_ACTS = r"'s|<helpers>|<past>|<adverbs>|and|[a-z]+s"
_THIRD_PERSON = r"(?P<word><he_or_she>|<it_or_they>)(?P<short>'(?:s|re|ll|ve|d))?"


def dangles(text: str, words: Lexicon) -> bool:
    """Whether it points at something that it does not name."""
    text = words.pattern("empty_pronouns").sub("so", text)
    pointer = words.find("pointers", text)
    if pointer and not _names_a_thing(text[: pointer.start()], words, at_least=2):
        return True
    return _loose_pronoun(text, words) is not None


def _loose_pronoun(text: str, words: Lexicon) -> re.Match[str] | None:
    for found in words.pattern(_THIRD_PERSON).finditer(text):
        before = text[: found.start()]
        if found[0] == "IT":
            continue
        if words.covers("he_or_she", found["word"]):
            names = _NAME.finditer(before)
            if not (words.find("roles", before) or any(_may_be_name(one, words) for one in names)):
                return found
        elif not _names_a_thing(before, words):
            return found
    return None


def _may_be_name(name: re.Match[str], words: Lexicon) -> bool:
    """Any first word has a capital, so there a verb must follow."""
    if not content_words(name[0], words) or words.covers("not_things", name[0]):
        return False
    acts = words.opens(_ACTS, name.string[name.end() :].lstrip(", "))
    return name.start() > 0 or acts is not None or fold(name[0]) in listed("given_names")


def _names_a_thing(text: str, words: Lexicon, at_least: int = 1) -> bool:
    things = sum(not words.covers("not_things", word) for word in WORD.findall(text))
    things += len(words.pattern(r"(?:the|a|an|my|our) (?:<verbs>|\w+ing)").findall(text))
    return things >= at_least


def resolved(text: str, before: str, people: Sequence[str], words: Lexicon) -> str | None:
    """With its first pronoun filled in, where the sentence before leaves one choice."""
    before = tidy(before[opening_of(before, words).length :])
    found = _loose_pronoun(text, words) or words.opens(r"(?P<word>that)(?P<short>'s)?(?= )", text)
    if not found or before.endswith("?"):
        return None
    word, rest = found["word"].lower(), text[found.end() :]
    if word in ("he", "she", "him", "his"):
        meant = _sole_person(before, people, words)
    else:
        meant = _sole_thing(before, words) if word in ("it", "that") else None
        if word == "that" and not (found["short"] or words.opens("helpers", rest.lstrip())):
            return None
    if not meant:
        return None
    ending = "'s" if word == "his" else found["short"] or ""
    if found["short"] and ending[1:] == "s":
        ending = " has" if words.opens(r"(?:<adverbs> )?(?:been|got|had)", rest.lstrip()) else " is"
    text = text[: found.start()] + meant + ending + rest
    return None if dangles(text, words) else text


def _sole_person(sentence: str, people: Sequence[str], words: Lexicon) -> str | None:
    known = {fold(part) for name in people for part in name.split()} | listed("given_names")
    names = {name for name in _NAME.findall(sentence) if content_words(name, words)}
    names = {name for name in names if fold(name.split()[0]) in known}
    roles = list(words.pattern(r"(?:(my|our) )?<roles>").finditer(sentence))
    if words.find("he_or_she", sentence) or len(names) > 1 or len(roles) > 1:
        return None
    if names:
        name = names.pop()
        is_same = not roles or sentence[roles[0].end() :].lstrip(", ").startswith(name)
        return name if is_same else None
    return roles[0][0].lower() if roles and roles[0][1] else None


def _sole_thing(sentence: str, words: Lexicon) -> str | None:
    for pattern, _ in words.rows("sole_subject"):
        if (found := pattern.fullmatch(sentence)) and content_words(found["thing"], words):
            first, space, rest = found["thing"].strip().partition(" ")
            if words.covers("determiners", first):
                first = words.meaning("indefinite", first) or first.lower()
            return None if dangles(found["thing"], words) else first + space + rest
    return None
