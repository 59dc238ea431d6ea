"""Some models put even unrelated texts at 0.7. Our thresholds need them near 0."""

from collections.abc import Callable

import numpy as np

from app.meaning.errors import ModelError
from app.translation import tr
from store.vector_matrix import Vector

# Changing either changes such a model's vectors, which stored ones would no longer match.
_FLOOR = 0.2
_UNRELATED = (
    "The ferry leaves the harbour at dawn.",
    "Prefers oat biscuits to cake",
    "Our invoices are numbered by year.",
    "A glacier carved this valley long ago.",
    "How do I tune a cello?",
    "The compiler warns about an unused variable.",
    "She scored twice in the second half.",
    "Tulips should be planted in autumn",
    "The court adjourned without a verdict.",
    "I lost my umbrella again!",
    "Jupiter has dozens of moons.",
    "Paint the hallway pale green",
    "Interest rates rose last quarter.",
    "His grandmother speaks four languages.",
    "The puppy chewed through a slipper.",
    "Replace the brake pads soon.",
    "Who wrote that detective novel?",
    "The election was held on a Sunday.",
    "Copper conducts heat well",
    "We queued an hour for the museum.",
    "Lessons start at half past eight.",
    "Never share a ladder with a colleague.",
    "Thanks, that sounds lovely.",
    "The empire fell in the fifth century.",
)


def centre_of(vector: Callable[[str], Vector]) -> Vector | None:
    """What all of a model's vectors have in common, or None if that is little."""
    rows = np.array([vector(text) for text in _UNRELATED])
    usual = (rows @ rows.T)[np.triu_indices(len(rows), 1)].mean()
    if usual > 0.9999:
        raise ModelError(tr("The model gives the same result for every text."))
    centre: Vector = rows.mean(axis=0)
    return centre if usual > _FLOOR else None
