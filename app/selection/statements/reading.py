"""Reads a passage into the separate things that it says, still in the speaker's voice."""

import re
from dataclasses import dataclass, field

from app.review.detectors import sentences
from app.selection.statements.clauses import clauses_of, is_question, is_talk
from app.selection.statements.exceptions import as_exception
from app.selection.statements.kinds import certainty_of, kind_of
from app.selection.statements.lexicon import Lexicon, lexicon_for
from app.selection.statements.listing import OpenItems, is_mere_heading, items_under, open_items
from app.selection.statements.orders import order_in, reopened
from app.selection.statements.referents import dangles, resolved
from app.selection.statements.shield import HIDDEN
from app.selection.statements.trimming import (
    WORD,
    capitalised,
    content_words,
    opening_of,
    plain,
    without_ending,
)
from app.selection.surroundings import Surroundings
from store.vocabulary import Certainty, Kind
from store.words import Span

# A longer sentence is pasted text, and would not read as one statement.
LONGEST_SENTENCE = 700
_CUT_LITERAL = re.compile(rf"[{HIDDEN}](?:[{HIDDEN}]| (?<=[A-Z]..)[A-Z])")
_LONGEST_LIST = 40
_MOST_EXCEPTIONS = 10
_RULES = (Kind.CONSTRAINT, Kind.PREFERENCE, Kind.DECISION)


@dataclass(slots=True)
class Said:
    start: int
    end: int
    text: str
    words: Lexicon
    # Where the words around it tell, and its own do not.
    kind: Kind | None = None
    certainty: Certainty | None = None
    exceptions: list[str] = field(default_factory=list)
    amends: bool = False
    # Its pronouns have been turned already.
    voiced: bool = False


class Reading:
    """`text` is hidden by a shield. Only the sentence before and after lie outside `passage`."""

    def __init__(self, text: str, passage: Span, around: Surroundings) -> None:
        self._text, self._around = text, around
        start, end = passage
        self._before = next((text[a:b] for a, b in reversed(sentences(text[:start]))), "")
        self._last: Said | None = None
        self.said: list[Said] = []
        spans = [(start + a, start + b) for a, b in sentences(text[start:end])]
        at = 0
        while at < len(spans):
            at += 1 + self._read(spans[at], spans[at + 1 : at + 1 + _LONGEST_LIST])
        self._look_past(end)

    def _look_past(self, end: int) -> None:
        """The passage may stop short of an exception or a condition, or inside a name."""
        after = next((self._text[end:][a:b] for a, b in sentences(self._text[end:])), "")
        if not (last := self._last) or not after:
            return
        is_unfinished = self._text[end - 1] not in ".!?\n" and self._text[end] != "\n"
        if is_unfinished and _CUT_LITERAL.match(self._text, end - 1):
            self.said.pop()
        elif not self._qualifies(after, None) and is_unfinished:
            rest = plain(after, last.words)
            last.text += f" {rest}" if last.words.opens("conditions", rest) else ""

    def _read(self, span: Span, following: list[Span]) -> int:
        """Returns how many of the following sentences were read with it."""
        start, end = span
        sentence = self._text[start:end].replace("\n", " ")
        taken = 0
        if len(sentence) > LONGEST_SENTENCE:
            self._last, sentence = None, ""
        elif not self._qualifies(sentence, end):
            words = lexicon_for(sentence)
            items = items_under(self._text, following, words)
            if self._read_list(start, sentence, items, words):
                taken = sum(at < items[-1][1] for at, _ in following) if items else 0
            else:
                self._read_sentence(start, sentence, words)
        self._before = sentence
        return taken

    def _read_sentence(self, start: int, sentence: str, words: Lexicon) -> None:
        previous, self._last = self._last, None
        if case := as_exception(sentence, words, after_rule=False):
            if not dangles(case, words) or words.opens("unless", case):
                end = start + len(without_ending(sentence, words))
                self.said.append(Said(start, end, plain(case, words), words, amends=True))
            return
        for at, end in clauses_of(sentence, words):
            said = self._clause(start + at, start + end, words)
            if not said:
                continue
            if at and words.opens("states_of_mine", said.text):
                said.text = f"I {said.text}"
            if not said.amends and dangles(said.text, words):
                if previous and not at and self._continues(previous, said):
                    previous.text += f". {capitalised(said.text)}"
                    previous.end, self._last = said.end, previous
                    continue
                if not (text := resolved(said.text, self._before, self._around.people, words)):
                    continue
                said.text = text
            if self._stands_alone(said):
                self.said.append(said)
                self._last = said

    def _clause(self, start: int, end: int, words: Lexicon) -> Said | None:
        written = self._text[start:end].replace("\n", " ")
        opening = opening_of(written, words)
        core = without_ending(written[opening.length :], words)
        if not core or (is_question(core, words) and not opening.reminds):
            return None
        text = plain(core.rstrip("?"), words)
        if not WORD.search(text):
            return None
        start += opening.length
        kind = Kind.OPEN_LOOP if opening.reminds else None
        amends = bool(words.find("narrowing", text)) and not words.find("from_now", text)
        if amends and not order_in(reopened(text, words), words):
            amends = bool(words.find("<allowing>|<constraint>|<decision>|can|may|want", text))
            amends |= bool(words.find("once", text)) and not words.find("looking_back", text)
        return Said(start, start + len(core), text, words, kind, amends=amends and not kind)

    def _stands_alone(self, said: Said) -> bool:
        text, words = said.text, said.words
        if words.find("this_project", text) and not self._around.project:
            return False
        if is_talk(text, words):
            return False
        is_other_script = any(map(str.isalpha, text)) and not re.search("[A-Za-z]", text)
        if said.kind or said.amends or is_other_script:
            return len(text) > 3 and not words.covers(rf"\W*[{HIDDEN}]+\W*", text)
        if order_in(reopened(text, words), words):
            return len(WORD.findall(text)) > 1
        if words.opens("<conditions>|since|although", text) and "," not in text:
            return (
                words.find(r"(?<= )(?:<subjects>|<orders>).*", text.partition(" ")[2][3:])
                is not None
            )
        if words.opens("i'm|we're", text) or words.find(", always$", text):
            return True
        has_verb = not words.rewords or words.find("finite", reopened(text, words))
        return bool(has_verb) and len(WORD.findall(text)) > (2 if words.rewords else 1)

    def _continues(self, previous: Said, said: Said) -> bool:
        """It tells how the thing before went, why, or when."""
        text, words = said.text, said.words
        if len(previous.text) + len(text) > LONGEST_SENTENCE // 2 or words is not previous.words:
            return False
        if words.find("trying", previous.text):
            return True
        if resolved(text, self._before, self._around.people, words):
            return False
        return words.find("following_on", text) is not None

    def _qualifies(self, sentence: str, end: int | None) -> bool:
        """Adds an exception or a doubt to what was said just before."""
        if not (last := self._last) or len(last.text) > LONGEST_SENTENCE:
            return False
        words = last.words
        is_rule = (last.kind or kind_of(last.text, words)) in _RULES
        core = plain(sentence[opening_of(sentence, words).length :], words)
        if case := as_exception(sentence, words, after_rule=is_rule):
            if len(last.exceptions) >= _MOST_EXCEPTIONS:
                return False
            last.exceptions.append(plain(case, words))
        elif _only_qualifies(core, words):
            last.text += f". {capitalised(core)}"
        else:
            return False
        last.end = end or last.end
        return True

    def _read_list(self, start: int, sentence: str, items: list[Span], words: Lexicon) -> bool:
        """`items` are the bullets under the sentence, if it has any."""
        if loops := open_items(start, sentence, items, words):
            self.said += filter(None, (self._loop(item, loops, words) for item in loops.items))
            self._last = None
            return True
        if not items or not sentence.endswith(":"):
            return False
        head = self._clause(start, start + len(sentence), words)
        if not head or is_mere_heading(sentence, words):
            return False
        listed = (plain(self._text[a:b], words) for a, b in items)
        head.text, head.end = f"{head.text}: {'; '.join(listed)}", items[-1][1]
        self._last = head if len(head.text) <= LONGEST_SENTENCE else None
        self.said += [head] if self._last else []
        return True

    def _loop(self, item: Span, loops: OpenItems, words: Lexicon) -> Said | None:
        said = self._clause(*item, words) if item[1] - item[0] <= LONGEST_SENTENCE else None
        if not said:
            return None
        text = words.pattern("^that (?=<determiners> )").sub("", said.text)
        if dangles(text, words) or not content_words(text, words):
            return None
        if loops.unverified or not (order_in(text, words) or words.find("open_loop", text)):
            first, space, rest = text.partition(" ")
            first = first.lower() if words.covers("determiners", first) else first
            form = words.text("to_verify" if loops.unverified else "to_do")
            text = form.format(item=loops.lead + first + space + rest)
        certainty = Certainty.UNVERIFIED if loops.unverified else None
        return Said(said.start, said.end, text, words, Kind.OPEN_LOOP, certainty)


def _only_qualifies(text: str, words: Lexicon) -> bool:
    """ "Needs checking" and "Only if the tests pass" say nothing by themselves."""
    if text.endswith("?"):
        return False
    if words.opens(
        "(?:only|but only|as long as|provided|assuming) (?:if|when|that|the|we|it)", text
    ):
        return "," not in text
    hedges = "<considered>|<proposed>|<unverified>|sure|think|guess|maybe|probably|perhaps"
    rest = content_words(words.pattern(hedges).sub("", text), words)
    return len(rest) <= (1 if dangles(text, words) else 0) and (
        certainty_of(text, words) is not Certainty.FIRM
    )
