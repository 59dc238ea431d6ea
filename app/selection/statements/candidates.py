"""The proposals that a passage of a conversation gives."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.exchange.transcript import Turn
from app.review.detectors import sentences
from app.review.limits import LONGEST_QUOTE, LONGEST_STATEMENT
from app.review.proposal import Proposal
from app.selection.statements.accepting import accepted
from app.selection.statements.answering import answered
from app.selection.statements.composing import Setting, compose, name_of
from app.selection.statements.lexicon import lexicon_for
from app.selection.statements.lifespan import ON_REQUEST
from app.selection.statements.orders import order_in, reopened
from app.selection.statements.reading import LONGEST_SENTENCE, Reading, Said
from app.selection.statements.shield import Shield, storable
from app.selection.statements.trimming import opening_of, plain
from app.selection.statements.voice import Voice, reworded
from app.selection.surroundings import Surroundings
from store.vocabulary import Kind, SourceType
from store.words import fold

# Of a longer passage, only this many characters are read.
LONGEST_PASSAGE = 20_000
_BLANK = "[…]"
_NO_WORDS = "Untitled passage"


@dataclass(frozen=True, slots=True)
class Candidate:
    """`start` and `end` are the part of the message that the proposal rests on."""

    start: int
    end: int
    proposal: Proposal
    # It is a narrower case of a standing rule, and worded as an exception to it.
    amends: bool = False


def candidates_in(
    turns: Sequence[Turn], index: int, start: int, end: int, around: Surroundings
) -> list[Candidate]:
    """One for each thing said in the passage that makes sense alone, in order."""
    text = turns[index].text
    start, end, _ = slice(start, end).indices(len(text))
    if end <= start:
        return []
    setting = Setting(turns[index], around, Shield(), _listener(turns, index))
    offset = max(start - LONGEST_SENTENCE, 0)
    is_cut = end - start > LONGEST_PASSAGE
    end = min(end, start + LONGEST_PASSAGE)
    hidden = setting.shield.prose(text[offset : end + LONGEST_SENTENCE])
    passage = (start - offset, end - offset)
    found = Reading(hidden, passage, around).said
    candidates = [
        _candidate(said, offset, setting)
        for said in (found[:-1] if is_cut else found)
        if _is_clear(said, setting)
    ]
    if answer := _answer(turns, index, hidden, passage, offset, setting):
        candidates = [answer, *(one for one in candidates if one.start >= answer.end)]
    return [one for one in candidates if _is_whole(one.proposal)]


def draft_of(
    turns: Sequence[Turn], index: int, start: int, end: int, around: Surroundings
) -> Proposal:
    """One proposal for the whole of any passage, for the owner to edit."""
    turn = turns[index]
    quote = storable(turn.text[start:end])[:LONGEST_QUOTE]
    found = candidates_in(turns, index, start, end, around)
    setting = Setting(turn, around, Shield(), _listener(turns, index))
    if len(quote) <= 2 * LONGEST_SENTENCE:
        hidden = setting.shield.hide(quote).strip()
        if len(found) == 1 and len(sentences(hidden)) <= len(
            sentences(setting.shield.hide(found[0].proposal.quote or ""))
        ):
            return replace(found[0].proposal, quote=quote)
        words = lexicon_for(hidden)
        text = plain(hidden[opening_of(hidden, words).length :], words)
        draft = compose(Said(0, 0, text, words), setting, quote) if text else None
        if draft and fold(draft.statement):
            return draft
    blank = compose(Said(0, 0, _NO_WORDS, lexicon_for("")), setting, quote)
    statement = quote.strip()[:LONGEST_STATEMENT]
    return replace(
        blank, statement=statement if fold(statement) else _NO_WORDS, triggers=(ON_REQUEST,)
    )


def _candidate(said: Said, offset: int, setting: Setting) -> Candidate:
    start, end = offset + said.start, offset + said.end
    return Candidate(start, end, compose(said, setting, setting.turn.text[start:end]), said.amends)


def _listener(turns: Sequence[Turn], index: int) -> str | None:
    speaker = turns[index].speaker
    for turn in (*turns[max(index - 1, 0) : index], *turns[index + 1 : index + 2]):
        if speaker and turn.by_person and turn.speaker not in (None, speaker):
            return name_of(turn)
    return None


def _is_clear(said: Said, setting: Setting) -> bool:
    """ "You" may be anybody, unless it is plainly the agent."""
    words, text = said.words, reopened(said.text, said.words)
    is_order = order_in(text, words) is not None
    # Between friends, "Keep going" and "Let's do our best" are encouragement.
    is_urging = (is_order and not words.find("standing", text)) or words.opens("let's", said.text)
    if is_urging and setting.listener and not setting.around.project:
        return False
    if not setting.turn.by_person or not words.find("second_person", text):
        return True
    return not setting.listener and (is_order or said.amends or bool(words.find("addressed", text)))


def _is_whole(proposal: Proposal) -> bool:
    """What the gate blanked may have been the point, or a condition."""
    texts = (proposal.statement, *(case.text for case in proposal.exceptions))
    return bool(fold(proposal.statement)) and not any(_BLANK in text for text in texts)


def _answer(
    turns: Sequence[Turn],
    index: int,
    hidden: str,
    passage: tuple[int, int],
    offset: int,
    setting: Setting,
) -> Candidate | None:
    """What a message's first sentence chooses among the agent's offers, or answers."""
    if not index or offset or turns[index - 1].by_person or not turns[index].by_person:
        return None
    spans = sentences(hidden)
    if not spans or not passage[0] <= spans[0][0] < spans[0][1] <= min(
        passage[1], LONGEST_SENTENCE
    ):
        return None
    start, end = spans[0]
    asked = setting.shield.prose(turns[index - 1].text[-LONGEST_SENTENCE:])
    words = lexicon_for(asked)
    choice = accepted(hidden[start:end], asked, words)
    # "Yes. But only for the tests" is not a plain yes.
    reserved = "^(?:but|only|though|however)|<excepting>|<unless>|<considered>|<unverified>"
    if any(words.find(reserved, hidden[a:b]) for a, b in spans[1:2]):
        return None
    if not choice:
        text = answered(hidden[start:end], asked, setting.voice(words), words) or ""
        kind = Kind.FACT if "?" in text else None
        said = Said(start, end, text, words, kind, voiced=True)
        return _candidate(said, 0, setting) if text else None
    text = reworded(choice.action, Voice(words.text("agent"), None), words)
    text += reworded(choice.rest, setting.voice(words), words)
    found = _candidate(Said(start, end, text, words, Kind.DECISION, voiced=True), 0, setting)
    if choice.named:
        return found
    return replace(found, proposal=replace(found.proposal, source_type=SourceType.INFERRED))
