"""Makes a proposal of a sentence that the model wrote, if it passes the check."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.conversations.turns import Reread
from app.review.proposal import Proposal
from app.selection.statements import candidates_in, draft_of
from app.selection.surroundings import Surroundings
from app.selection.synthesis.checking import Fault, fault_in
from app.selection.synthesis.passages import Passage
from app.selection.synthesis.repeats import overlap
from app.selection.synthesis.reply import Written
from app.selection.synthesis.terms import Reader
from store.vocabulary import Authority, SourceType

# With fewer words in common, a cited highlight counts only if it alone has one of them.
_BEARS_ON = 2


@dataclass(frozen=True, slots=True)
class Draft:
    proposal: Proposal
    # The one that it rests on most comes first.
    passages: tuple[Passage, ...]


def draft_from(
    written: Written, batch: Sequence[Passage], read: Reread, around: Surroundings
) -> Draft | Fault:
    text, names = written.text, (*around.people, *around.projects)
    if not written.cites or not all(0 < number <= len(batch) for number in written.cites):
        return Fault.UNCITED
    passages = _bearing_on(text, [batch[number - 1] for number in written.cites])
    cited, lead = [one.text for one in passages], passages[0]
    if fault := fault_in(text, cited, names):
        return fault
    # Read as if its speaker had put it that way, it is filed and dated like any other card.
    index = read.index_of[lead.message.id]
    turns = [replace(read.turns[index], text=text)]
    found = candidates_in(turns, 0, 0, len(text), around)
    if not found or fault_in(text[found[0].start : found[-1].end], cited, names):
        return Fault.NO_STATEMENT
    proposal = replace(
        _as_selected(draft_of(turns, 0, 0, len(text), around), lead, read, around),
        source_type=SourceType.INFERRED,
        authority=Authority.STATEMENT,
        quote=lead.text,
    )
    return Draft(read.cited(proposal, index, lead.mark.salience, lead.mark.carry), passages)


def _bearing_on(sentence: str, cited: Sequence[Passage]) -> tuple[Passage, ...]:
    """Small models cite more than they use."""
    reader = Reader(" ".join(one.text for one in cited))
    own = reader.keys(sentence)
    shared = [(one, own & reader.keys(one.text)) for one in cited]
    (lead, covered), *others = sorted(shared, key=lambda pair: -len(pair[1]))
    bearing = [lead]
    for passage, keys in others:
        if passage.occasion == lead.occasion and (len(keys) >= _BEARS_ON or keys - covered):
            bearing.append(passage)
            covered |= keys
    return tuple(bearing)


def _as_selected(proposal: Proposal, lead: Passage, read: Reread, around: Surroundings) -> Proposal:
    """In the words that selection gives it, if the model has added nothing to them.

    Intake then knows it for the same, whichever of the two comes first.
    """
    index = read.index_of[lead.message.id]
    for one in candidates_in(read.turns, index, lead.start, lead.end, around):
        if not one.amends and overlap(proposal, one.proposal) == 1:
            return one.proposal
    return proposal
