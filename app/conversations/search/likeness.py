"""How near in meaning single words of a query are to messages that may not have them."""

from collections.abc import Sequence

import numpy as np

from app.conversations.search.scoring import Scores
from app.meaning.access import meaning_of
from store.tables.conditions import Readable
from store.tables.message_finder import MessageFinder
from store.transaction import Transaction
from store.vector_matrix import unpack

# The model reads each by itself, so only the rarest.
_MOST_WORDS = 8
# A message that is so close to a word has nothing of it, and as good as has it.
_UNLIKE, _ALIKE = 0.1, 0.5


def likeness_of(
    tx: Transaction, words: Sequence[str], worth: Scores, seqs: Sequence[int], reader: Readable
) -> Scores:
    """A row for each word and a column for each message, from 0 to 1, by its closest part."""
    likeness = np.zeros((len(words), len(seqs)), np.float32)
    if not (meaning := meaning_of(tx)):
        return likeness
    rarest = (at for at in np.argsort(-worth, kind="stable")[:_MOST_WORDS] if worth[at] > 0)
    sought = {at: one for at in rarest if (one := meaning.vector(words[at])) is not None}
    if not sought:
        return likeness
    to, places = np.array([*sought.values()]), {seq: at for at, seq in enumerate(seqs)}
    stored = MessageFinder(tx.connection).vectors(seqs, reader)
    # One of another size is damage, which the doctor reports.
    if parts := [
        (seq, one) for seq, one in stored if type(one) is bytes and len(one) == len(to[0])
    ]:
        # All in one go, so each has to be brought to length one afterwards.
        rows = unpack(b"".join(one for _, one in parts)).reshape(len(parts), -1)
        closeness = to @ rows.T / np.linalg.norm(rows, axis=1).clip(min=1e-9)
        cells = np.ix_([*sought], [places[seq] for seq, _ in parts])
        np.maximum.at(likeness, cells, (closeness - _UNLIKE) / (_ALIKE - _UNLIKE))
    return likeness.clip(max=1)
