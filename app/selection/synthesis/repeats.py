"""Whether the model only restates a card, which intake knows only in nearly the same words."""

from collections.abc import Collection, Iterable

from app.review.proposal import Proposal
from app.selection.synthesis.terms import Reader
from store.records import Memory
from store.transaction import Transaction

_MOSTLY = 0.75


def overlap(wording: Proposal | Memory, *others: Proposal | Memory) -> float:
    """The share of its telling words that the others have between them."""
    texts = [_whole(one) for one in others]
    reader = Reader(" ".join((_whole(wording), *texts)))
    own = reader.keys(_whole(wording))
    return len(own & {key for text in texts for key in reader.keys(text)}) / max(len(own), 1)


def cards_citing(
    tx: Transaction, conversation_id: str, message_ids: Collection[str]
) -> list[Memory]:
    """Whatever became of them, and in each wording that they have had."""
    cited = tx.messages.citing([conversation_id])
    ids = {one.memory_id for one in cited if one.message_id in message_ids}
    return [state for states in tx.memories.histories(ids).values() for state in states]


def restates(proposal: Proposal, cards: Iterable[Proposal | Memory]) -> bool:
    """For cards from the same messages. Elsewhere, a word's difference may be the news."""
    cards = list(cards)
    if overlap(proposal, *cards) >= _MOSTLY:
        return True
    return any(overlap(card, proposal) == 1 for card in cards)


def _whole(wording: Proposal | Memory) -> str:
    return ". ".join((wording.statement, *(case.text for case in wording.exceptions)))
