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
from app.review.limits import LONGEST_NAME
from app.review.proposal import Proposal
from store.needles import Matcher, Needles
from store.transaction import Transaction
from store.vocabulary import Consent, EntityKind, Rule, SourceType
from store.words import Span, normal_form

# A label such as "clinic/notes.md" says nothing about anyone; a longer one may.
_LONGEST_LABEL_WORDS = 4
_SHORTEST_SENTENCE_SPACES = 2
_SHORTEST_NAME_PART = 3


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
    for label in (*labels_of(proposal), proposal.speaker or ""):
        # A short one counts only when it says something plainly of someone.
        if label.count(" ") >= _SHORTEST_SENTENCE_SPACES:
            found |= concerns_in(label) - {Rule.OWN_HEALTH}
    return found


def claims_of(proposal: Proposal) -> Iterator[str]:
    """Its texts that say something, but for the quote."""
    yield proposal.statement
    if proposal.attribute:
        yield f"{proposal.attribute}: {proposal.value}"
    yield from (case.text for case in proposal.exceptions)
    yield from (one.statement for one in (proposal.past.wordings if proposal.past else ()))
    yield from (label for label in labels_of(proposal) if label.count(" ") >= _LONGEST_LABEL_WORDS)


def labels_of(proposal: Proposal) -> list[str]:
    """Its names and references. The speaker is apart, as it can be dropped instead."""
    refs = [ref for ref in (proposal.subject, proposal.object) if ref]
    labels = (
        *(proposal.source_ref, proposal.milestone, proposal.link),
        *(proposal.project, proposal.relation, *proposal.triggers),
        *(text for ref in refs for text in (ref.name, ref.note)),
    )
    return [label for label in labels if label]


class KeptOut:
    """The people marked "never store"."""

    def __init__(self, tx: Transaction) -> None:
        marked = tx.entities.with_consent(Consent.NEVER_STORE)
        family = tx.entities.family(one.id for one in marked if not one.merged_into)
        self.ids = {one.id for one in family}
        names = {name for one in family for name in (one.name, *one.aliases)}
        ends = {name.split()[at] for name in names for at in (0, -1)} - names
        # A first or last name alone, unless it is someone else's or something else's too.
        self._parts = {
            normal_form(part)
            for part in ends
            if len(normal_form(part)) >= _SHORTEST_NAME_PART
            and normal_form(part) not in everyday_names()
            and all(one.id in self.ids for one in tx.entities.named(part))
            and all(one.id in self.ids for one in tx.entities.named_in_part(part))
        }
        self._first_names = {normal_form(name.split()[0]) for name in names}
        forms = self._parts.union(map(normal_form, names)) - {""}
        self._matcher = Matcher(Needles(frozenset(forms))) if forms else None

    def spans_in(self, text: str) -> list[Span]:
        """Someone called Will is not in "we will", nor Ida Marsh in "the marsh"."""
        spans = self._matcher.phrase_spans(text) if self._matcher else []
        return [
            (start, end)
            for start, end in spans
            if not (text[start:end].islower() and self._is_also_a_word(text[start:end]))
            and not self._is_in_another_name(text, start, end)
        ]

    def _is_in_another_name(self, text: str, start: int, end: int) -> bool:
        """Ida Berg and Tom Marsh are not Ida Marsh."""
        part = normal_form(text[start:end])
        if part not in self._parts:
            return False
        if part in self._first_names:
            return text[end : end + 1] == " " and text[end + 1 : end + 2].isupper()
        before = text[max(start - LONGEST_NAME, 0) : start]
        previous = before.removesuffix(" ").rpartition(" ")[2]
        return before.endswith(" ") and previous.istitle() and previous.isalpha()

    def _is_also_a_word(self, name: str) -> bool:
        return normal_form(name) in self._parts or normal_form(name) in everyday_names()


def without_passages(text: str, rules: Collection[Rule], kept_out: KeptOut) -> str:
    """Blanks the sentences that fall under these rules, or name someone who is kept out."""
    if not (kept_out.spans_in(text) or (rules and concerns_in(text))):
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
