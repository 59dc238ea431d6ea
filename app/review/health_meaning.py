"""Doubts statements that mean something about health, though they have none of the listed words."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from app.meaning.errors import ModelError
from app.meaning.gist import without_names
from app.meaning.loading import load_model
from app.meaning.named import Names
from app.review.detectors import sentences
from app.review.proposal import Proposal
from resources.words import word_lists
from store.transaction import Transaction
from store.vocabulary import EntityKind

if TYPE_CHECKING:
    from app.meaning.finding import Vector
    from app.meaning.model import Model

# Of one imported file, as the model takes ten times as long as the rest of importing.
MOST_IMPORTED = 2_000
_MOST_SENTENCES = 5
# A word or two is a label, and the model can tell little from it.
_FEWEST_SPACES = 2
# On the line from the other examples (0) to those of health (1), whatever the model's own scale.
_DOUBTFUL_FROM = 0.55


class _Line(NamedTuple):
    start: "Vector"
    # Scaled so that the line ends at 1.
    direction: "Vector"


class HealthDoubts:
    """It doubts nothing while search by meaning is off, or when the model fails."""

    def __init__(self, tx: Transaction, most: int | None = None) -> None:
        self._chosen = tx.meaning_models.chosen()
        self._most, self._read = most, 0
        self._names = Names(tx)
        # How many came after the limit.
        self.unread = 0

    def doubts(self, proposal: Proposal) -> bool:
        if not self._chosen:
            return False
        if self._read == self._most:
            self.unread += 1
            return False
        self._read += 1
        try:
            model = load_model(self._chosen)
            line = _line_of(model)
        except ModelError:
            self._chosen = None
            return False
        texts = _texts_of(proposal, self._names)
        return any(_place(model, line, text) >= _DOUBTFUL_FROM for text in texts)


def _texts_of(proposal: Proposal, named: Names) -> list[str]:
    """Without names, so that the verdict is the same however the proposal is filed."""
    subject, names = proposal.subject, [proposal.project or ""]
    if subject and subject.kind is EntityKind.PERSON:
        names += [subject.name, *filter(str.istitle, subject.name.split())]
    said = (proposal.statement, *(case.text for case in proposal.exceptions))
    parts = [text[start:end] for text in said for start, end in sentences(text)]
    parts = [part for part in parts if part.count(" ") >= _FEWEST_SPACES]
    return [
        without_names(part, {*names, *named.of_people_and_projects(part)})
        for part in parts[:_MOST_SENTENCES]
    ]


def _place(model: "Model", line: _Line, text: str) -> float:
    try:
        return float((model.vector(text) - line.start) @ line.direction)
    except ModelError:
        return 0


@lru_cache(maxsize=1)
def _line_of(model: "Model") -> _Line:
    import numpy as np

    def middle(texts: Iterable[str]) -> "Vector":
        mean: Vector = np.mean([model.vector(text) for text in texts], axis=0)
        return mean

    lists = word_lists("health_examples")
    start, end = (middle(t for one in lists for t in one[name]) for name in ("other", "health"))
    along = end - start
    return _Line(start, along / np.float32(along @ along or 1))
