"""Which of a question's words say what it is about."""

from collections.abc import Sequence

from app.recall.lexicon import Sort
from app.recall.reading import Need, Part, Reading
from store.words import stem


def topic_of(needs: Sequence[Need], reading: Reading) -> list[Need]:
    """The words that an answer must have. Lesser ones count when there is nothing else."""
    for parts in ((Part.TOPIC, Part.BROAD), (Part.SETTLED, Part.SORT), (Part.MINOR,)):
        chosen = [need for need in needs if need.part in parts and not need.is_subject]
        if parts == (Part.MINOR,):
            chosen = [need for need in chosen if need.folded not in reading.lexicon.owner_told]
        if chosen:
            return [need for need in needs if need in chosen or need.is_subject]
    return [need for need in needs if need.is_subject]


def is_date(need: Need, reading: Reading) -> bool:
    """A month or a weekday, or a number in a question that names one."""
    calendar = reading.lexicon.calendar
    dated = need.folded[:1].isdecimal() and not calendar.isdisjoint(reading.folded)
    return dated or need.folded in calendar


def counted_in(topic: Sequence[Need], reading: Reading) -> Need | None:
    """The "tickets" of "How many tickets are left?"."""
    length = reading.lexicon.asks[Sort.NUMBER].at(reading.folded, 0)[0]
    following = reading.folded[length : length + 1] if length else ()
    return next((need for need in topic if need.folded in following), None)


def telling_in(topic: Sequence[Need], reading: Reading) -> list[Need]:
    """The words of which a relevant memory has at least one."""
    specific = {need.folded for need in topic if need.part is Part.TOPIC}

    def is_free_measure(need: Need) -> bool:
        if stem(need.folded) not in reading.lexicon.measures:
            return False
        at = reading.folded.index(need.folded) if need.folded in reading.folded else 0
        before, after = reading.folded[max(at - 1, 0) : at], reading.folded[at + 1 : at + 4]
        linked = after if after and after[0] in reading.lexicon.links else after[:1]
        return specific.isdisjoint((*before, *linked))

    if not specific:
        return list(topic)
    return [need for need in topic if need.part is Part.TOPIC or is_free_measure(need)]
