"""Where a message that has none of the query's words comes closest to it in meaning."""

from typing import NamedTuple

from app.meaning.access import meaning_of
from app.meaning.parts import spans_of
from store.transaction import Transaction
from store.vector_matrix import Vector, unpack
from store.words import Span


class Closest(NamedTuple):
    closeness: float
    span: Span


def closest_part(
    tx: Transaction, to: Vector, text: str, stored_for: str | None = None
) -> Closest | None:
    """`stored_for` is the message's id if this is all its text. Or else the model reads it anew."""
    spans = spans_of(text)
    vectors: list[Vector | None]
    if stored_for:
        stored = tx.message_vectors.of([stored_for])
        vectors = [unpack(one) for _, one in stored if type(one) is bytes and len(one) == len(to)]
    else:
        meaning = meaning_of(tx)
        vectors = [meaning.vector(text[start:end]) for start, end in spans] if meaning else []
    if len(vectors) != len(spans):
        return None
    parts = zip(vectors, spans, strict=True)
    found = (Closest(float(one @ to), span) for one, span in parts if one is not None)
    return max(found, default=None)
