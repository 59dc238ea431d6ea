"""What should be stored for a record, for the checks that hold vectors against their words."""

from app.conversations.gating import PassageGate
from app.meaning.access import meaning_of
from app.meaning.gist import gists
from app.meaning.parts import passages_of
from store.transaction import Transaction


def vectors_made_of(tx: Transaction, record_id: str) -> list[bytes]:
    """Of a memory or a message. Nothing if there is no such record, or no model at hand."""
    texts = list(gists(tx, tx.memories.get([record_id]).values()).values())
    for message in tx.messages.get([record_id]).values():
        texts += (one.text for one in passages_of(message.content, PassageGate(tx)))
    return _packed(tx, texts)


def vector_width(tx: Transaction) -> int | None:
    """In bytes; None without a model at hand."""
    return next(map(len, _packed(tx, ["How wide is it?"])), None)


def _packed(tx: Transaction, texts: list[str]) -> list[bytes]:
    if not (texts and (meaning := meaning_of(tx))):
        return []
    from store.vector_matrix import pack

    return [pack(vector) for vector in map(meaning.vector, texts) if vector is not None]
