"""Where and when each message stands, held in memory so that a search can weigh all at once.

It has no text and no names.
"""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from store.tables.conditions import Readable
from store.tables.message_finder import Extent, MessageFinder
from store.transaction import Transaction
from store.vector_matrix import marked

Numbers: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]

_HELD_AS = "message_layout"


@dataclass(frozen=True, slots=True, repr=False)
class Layout:
    """A place for each message: conversation by conversation, and each in its order."""

    conversation: Numbers
    seq: Numbers
    position: Numbers
    by_person: Numbers
    # As `date.toordinal` gives it; 0 when unknown.
    day: Numbers

    def __len__(self) -> int:
        return len(self.seq)

    def only(self, places: Numbers | Flags) -> "Layout":
        return Layout(*(column[places] for column in self.columns()))

    def columns(self) -> tuple[Numbers, ...]:
        return self.conversation, self.seq, self.position, self.by_person, self.day

    def among(self, listed: str) -> Flags:
        """Which places have one of these `seq`s, which have commas between."""
        return marked(listed).take(self.seq, mode="clip")

    def in_a_row(self, steps: int) -> Flags:
        """Whether the place so many steps on is as many turns on in the same conversation."""
        together: Flags = self.conversation[steps:] == self.conversation[:-steps]
        adjacent: Flags = self.position[steps:] - self.position[:-steps] == steps
        return together & adjacent


class _Held(NamedTuple):
    extent: Extent
    layout: Layout
    # The number that stands for each conversation's id.
    numbers: dict[str, int]


_NOTHING = _Held(Extent(), Layout(*np.zeros((5, 0), np.int64)), {})


def layout_for(tx: Transaction, reader: Readable) -> Layout:
    """Of the conversations that the reader may search."""
    finder = MessageFinder(tx.connection)
    # Each is whole and never changed, so threads need no lock.
    held = tx.held[_HELD_AS] = _current(finder, tx.held.get(_HELD_AS, _NOTHING))
    if reader.personal and reader.project_ids is None:
        return held.layout
    granted = np.zeros(len(held.numbers), np.bool_)
    known = (id_ for id_ in finder.conversations_for(reader) if id_ in held.numbers)
    granted[[held.numbers[id_] for id_ in known]] = True
    return held.layout.only(granted[held.layout.conversation])


def _current(finder: MessageFinder, held: _Held) -> _Held:
    extent = finder.extent()
    if extent == held.extent:
        return held
    if finder.id_of(held.extent.last_seq) == held.extent.last_id:
        grown = _grown(finder, held, extent)
        # With more than are stored, some have gone.
        if len(grown.layout) == extent.messages:
            return grown
    return _grown(finder, _NOTHING, extent)


def _grown(finder: MessageFinder, held: _Held, extent: Extent) -> _Held:
    numbers, blocks = dict(held.numbers), [np.array(held.layout.columns())]
    for batch in finder.places(held.extent.last_seq):
        ids, *others = zip(*batch, strict=True)
        numbered = [numbers.setdefault(id_, len(numbers)) for id_ in ids]
        blocks.append(np.array([numbered, *others], np.int64))
    layout = Layout(*np.concatenate(blocks, axis=1))
    return _Held(extent, layout.only(np.lexsort((layout.position, layout.conversation))), numbers)
