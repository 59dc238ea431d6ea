"""Turns "I" and "you" into who they were, with the verbs to match. For English only."""

import re
from dataclasses import dataclass

from app.selection.statements.lexicon import Lexicon

_PRONOUN = re.compile(
    r"(?<![\w'’/.-])(i|me|my|mine|myself|you|your|yours|yourself)(?:['’](m|ve|ll|d|re))?"
    r"(?![\w/'’-]|\.\w)",
    re.IGNORECASE,
)
_SHORT = {"m": "am", "re": "are", "ve": "have", "ll": "will", "d": "would"}
_YOU = {"i": "you", "me": "you", "my": "your", "mine": "yours", "myself": "yourself"}
_THEY = {"i": "they", "me": "them", "my": "their", "mine": "theirs", "myself": "themselves"}
_ROLE = {"you": "i", "your": "my", "yours": "mine", "yourself": "myself"}
_GROUP = {"we": "they", "us": "them", "our": "their", "ours": "theirs", "ourselves": "themselves"}
_PLURAL = {"am": "are", "was": "were", "wasn't": "weren't"}
_SINGULAR = {
    "am": "is",
    "are": "is",
    "aren't": "isn't",
    "were": "was",
    "weren't": "wasn't",
    "have": "has",
    "haven't": "hasn't",
    "do": "does",
    "don't": "doesn't",
}
_VERB = r" (?:(?:<adverbs>) ){0,3}(?P<verb>[a-z]+(?:n't)?)"
_NEXT_VERB = r"(?:and|but|or) (?:(?:<adverbs>) ){0,2}(?P<verb>am|was|wasn't|don't|haven't|<verbs>)"
_NEW_CLAUSE = r"<subjects>|he|she|it|they|which|who|that|you"
_DOUBLES = re.compile(r"(?:^[^aeiou]*[aeiou][bdgmnpt]|mit|begin|get|fer)$")


@dataclass(frozen=True, slots=True)
class Voice:
    """Who spoke and who was spoken to. None is the owner, who is "you" in a statement."""

    speaker: str | None
    listener: str | None
    # "We" would not say who, so it is the speaker and others.
    names_group: bool = False


def reworded(text: str, voice: Voice, words: Lexicon, *, is_order: bool = False) -> str:
    if not words.rewords:
        return text
    if is_order and voice.listener:
        text = words.pattern(
            r"(<while_doing>) you (?!(?:have|do|need|want|think|know)\b)(<verbs>)"
        ).sub(lambda found: f"{found[1]} {_ongoing(found[2])}", text)
    done, rest = "", text
    # "They" could be taken for somebody else in the sentence.
    may_be_they = not words.find("they|them|their", text)
    named = False
    if voice.speaker and voice.names_group and re.match(r"we\b", text, re.IGNORECASE):
        rest, named, may_be_they = _group(text, voice.speaker, words), True, False
    while found := _PRONOUN.search(rest):
        done, rest = done + rest[: found.start()], rest[found.end() :]
        word = found[1].lower()
        is_own = word in _YOU
        name = voice.speaker if is_own else voice.listener
        if _is_no_pronoun(found[1], done, rest, words) or not (is_own or name):
            done += found[0]
            continue
        role = _ROLE.get(word, word)
        if found[2]:
            rest = f" {_in_full(found[2].lower(), rest, words)}{rest}"
        if word == "you" and not found[2] and _is_object(done, rest, words):
            role = "me"
        if name is None:
            written = _YOU[role]
        elif role == "myself" and name == words.text("agent"):
            # An order is addressed to the agent, so there it cannot be mistaken.
            written = found[0] if is_order and not is_own else "itself"
        elif role == "myself" or (is_own and named and (may_be_they or role == "my")):
            written = _THEY[role]
        else:
            written = f"{name}'s" if role in ("my", "mine") else name
            named |= is_own and role == "i" and name != words.text("agent")
        if role == "i" and not re.search(r"(?:[A-Z]\w+|'s \w+|their \w+) and $", done[-60:]):
            rest = _agreeing(rest, words, singular=written == name)
        done += written
    return done + rest


def _is_no_pronoun(word: str, before: str, after: str, words: Lexicon) -> bool:
    """A numeral, a noun, or part of a title such as "Call Me Maybe"."""
    if word == "I":
        return words.ends("numbered", before) and not words.opens(
            "<helpers>|<past>", after.lstrip()
        )
    if word == "i":
        return words.ends("numbered", before) or not re.match(r" [a-z]|$", after)
    if word.lower() == "mine" and re.search(r"\b(?:a|the|coal|gold|salt) $", before[-8:]):
        return True
    return word[0].isupper() and re.search(r"[^\s.:!?] $", before[-2:]) is not None


def _is_object(before: str, after: str, words: Lexicon) -> bool:
    if words.opens("<helpers>", after.lstrip()):
        return False
    if not after.strip(" .,") or words.opens("<prepositions>|<determiners>", after.lstrip()):
        return not after.startswith(" like ")
    return (
        words.find(r"(?:to|for|with|let|lets|help|helps|make|makes|made) $", before[-8:])
        is not None
    )


def _in_full(short: str, rest: str, words: Lexicon) -> str:
    had = r"(?:<adverbs> )?(?:been|better|seen|done|gone|taken|<past>)"
    return "had" if short == "d" and words.opens(had, rest.lstrip()) else _SHORT[short]


def _agreeing(rest: str, words: Lexicon, *, singular: bool) -> str:
    """The verb after the subject, and a second one after "and"."""
    first = words.opens(_VERB.lstrip(), rest[1:]) if rest.startswith(" ") else None
    if not first:
        return rest
    start, end = first.start("verb") + 1, first.end("verb") + 1
    verb = _form(first["verb"], words, singular=singular)
    tail = rest[end:]
    second = words.find(_NEXT_VERB, tail)
    if second and not words.find(_NEW_CLAUSE, between := tail[: second.start()]):
        is_plain = verb != first["verb"] and not words.covers("helpers", verb)
        follows = is_plain and not words.find("to", between)
        if (
            follows
            or second["verb"].replace("’", "'") in (*_PLURAL, "don't", "haven't")
            or (
                second["verb"] == "have" and verb in ("is", "has") and not words.find("to", between)
            )
        ):
            other = _form(second["verb"], words, singular=singular)
            tail = tail[: second.start("verb")] + other + tail[second.end("verb") :]
    return rest[:start] + verb + tail


def _form(verb: str, words: Lexicon, *, singular: bool) -> str:
    key = verb.lower().replace("’", "'")
    if not singular:
        return _PLURAL.get(key, verb)
    if key in _SINGULAR:
        return _SINGULAR[key]
    fixed = "<helpers>|<past>|<unchanging>|<conjunctions>|<determiners>|<adverbs>|not|to|in|for"
    if words.covers(fixed, key) or not verb.islower() or " " in verb:
        return verb
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else "s")


def _ongoing(verb: str) -> str:
    verb, space, particle = verb.partition(" ")
    if _DOUBLES.search(verb) and verb != "limit" and verb != "target":
        verb += verb[-1]
    elif verb.endswith("e") and verb != "be" and not verb.endswith("ee"):
        verb = verb[:-1]
    return f"{verb}ing{space}{particle}"


def _group(text: str, name: str, words: Lexicon) -> str:
    short = re.match(r"['’](re|ve|ll|d)\b", text[2:])
    rest = text[2:]
    if short:
        rest = f" {_in_full(short[1], rest[short.end() :], words)}{rest[short.end() :]}"
    rest = re.sub(rf"\b(?:{'|'.join(_GROUP)})\b", lambda word: _GROUP[word[0]], rest)
    return words.text("companions").format(name=name) + rest
