"""Which of the privacy rules a text or a proposal falls under, and whom it must not name."""

from collections.abc import Collection, Iterator

from app.beliefs.names import is_owner_name
from app.forgetting.passages import blanked
from app.forgetting.sought import everyday_names
from app.review.detectors import (
    About,
    Health,
    health_in,
    is_gossip,
    is_injection,
    is_instruction,
    sentences,
)
from app.review.proposal import Proposal
from store.needles import Matcher, Needles
from store.transaction import Transaction
from store.vocabulary import Consent, EntityKind, Rule, SourceType
from store.words import Span, normal_form

# A label such as "clinic/notes.md" says nothing about anyone; a longer one may.
_LONGEST_LABEL_WORDS = 4


def concerns_in(text: str, about: About = About.UNKNOWN) -> set[Rule]:
    """Health and gossip. Secrets have a check of their own."""
    found = {Rule.GOSSIP} if is_gossip(text, about) else set()
    if health := health_in(text, about):
        found.add(Rule.OTHERS_HEALTH if health is Health.OTHER else Rule.OWN_HEALTH)
    return found


def concerns_of(proposal: Proposal, *, by_hand: bool) -> set[Rule]:
    """The owner's own orders are not from outside, unless they say so."""
    about, external = _about(proposal), proposal.source_type is SourceType.EXTERNAL
    found = set()
    for text in claims_of(proposal):
        found |= concerns_in(text, about)
        if (external and is_instruction(text)) or (not by_hand and is_injection(text)):
            found.add(Rule.INSTRUCTION)
    return found


def claims_of(proposal: Proposal) -> Iterator[str]:
    """Its texts that say something, but for the quote."""
    yield proposal.statement
    if proposal.attribute:
        yield f"{proposal.attribute}: {proposal.value}"
    yield from (case.text for case in proposal.exceptions)
    refs = [ref for ref in (proposal.subject, proposal.object) if ref]
    for label in (
        *(proposal.source_ref, proposal.speaker, proposal.milestone, proposal.link),
        *(proposal.project, proposal.relation, *proposal.triggers),
        *(text for ref in refs for text in (ref.name, ref.note)),
    ):
        if label and label.count(" ") >= _LONGEST_LABEL_WORDS:
            yield label


class KeptOut:
    """The people marked "never store"."""

    def __init__(self, tx: Transaction) -> None:
        marked = tx.entities.with_consent(Consent.NEVER_STORE)
        family = tx.entities.family(one.id for one in marked if not one.merged_into)
        self.ids = {one.id for one in family}
        names = {normal_form(name) for one in family for name in (one.name, *one.aliases)} - {""}
        self._matcher = Matcher(Needles(frozenset(names))) if names else None

    def spans_in(self, text: str) -> list[Span]:
        """Someone called Will is not in "we will"."""
        spans = self._matcher.phrase_spans(text) if self._matcher else []
        return [
            (start, end)
            for start, end in spans
            if not (text[start:end].islower() and normal_form(text[start:end]) in everyday_names())
        ]


def without_passages(text: str, rules: Collection[Rule], kept_out: KeptOut) -> str:
    """Blanks the sentences that fall under these rules, or name someone who is kept out."""
    if not (kept_out.spans_in(text) or (rules and concerns_in(text).intersection(rules))):
        return text
    return blanked(
        text,
        (
            (start, end)
            for start, end in sentences(text)
            if kept_out.spans_in(text[start:end])
            or concerns_in(text[start:end]).intersection(rules)
        ),
    )


def _about(proposal: Proposal) -> About:
    subject = proposal.subject
    if subject is None or subject.kind is not EntityKind.PERSON:
        return About.UNKNOWN
    return About.OWNER if is_owner_name(subject.name) else About.OTHER
