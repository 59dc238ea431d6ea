"""Where an erasure cut the texts that stayed, so that an older copy can be cut in the same way.

The ledger gets positions only. The older copy itself supplies the words.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from app.forgetting.passages import BLANK
from app.forgetting.plan import Plan, copy_spans
from store.columns import Erase
from store.ledger import Ledger
from store.needles import Matcher, Needles
from store.tables.cells import Cells, CellText
from store.tables.eraser import Cell
from store.transaction import Transaction
from store.words import Span, normal_form

# Enough to notice another text of the same length, and too little to confirm a guess.
_CHECK_DIGITS = 2
_LONGEST_SOUGHT_WHOLE = 2_000


@dataclass(frozen=True, slots=True)
class Cut:
    record: str
    version: int
    column: str
    # Of the text before.
    length: int
    # What stayed. A blank stands between each two.
    pieces: tuple[tuple[int, int], ...]
    # Where a forgotten name stood.
    names: tuple[tuple[int, int], ...]
    # Of the text after.
    check: str


@dataclass(slots=True, repr=False)
class Recut:
    rewrites: dict[Cell, tuple[str, ...] | None] = field(default_factory=dict)
    # In normal form: the forgotten names that were cut out, and whatever else was.
    names: set[str] = field(default_factory=set)
    passages: set[str] = field(default_factory=set)


def cuts_made_by(ledger: Ledger, tx: Transaction, plan: Plan) -> Iterator[Cut]:
    names = Matcher(Needles(plan.names, kept=plan.needles.kept))
    for one in Cells(tx.connection).at(plan.rewrites):
        texts = plan.rewrites[one.cell] or (BLANK,) * len(one.texts)
        for before, after in zip(one.texts, texts, strict=True):
            if before != after and (pieces := _pieces(before, after)):
                yield Cut(
                    one.record,
                    one.version,
                    one.cell.column,
                    len(before),
                    pieces,
                    tuple(copy_spans(names, before)),
                    _check(ledger, after),
                )


def cut_again(ledger: Ledger, tx: Transaction, cuts: Sequence[Cut]) -> Recut:
    """`cuts` are in the order in which they were made. Nothing is written."""
    by_cell = defaultdict(list)
    for cut in cuts:
        by_cell[cut.record, cut.version, cut.column].append(cut)
    recut = Recut()
    for one in Cells(tx.connection).of_records({cut.record for cut in cuts}):
        _cut_cell(ledger, one, by_cell[one.record, one.version, one.cell.column], recut)
    return recut


def _cut_cell(ledger: Ledger, one: CellText, cuts: list[Cut], recut: Recut) -> None:
    texts = list(one.texts)
    for cut in cuts:
        for at, before in enumerate(texts):
            after = BLANK.join(before[start:end] for start, end in cut.pieces)
            if len(before) == cut.length and after != before and _check(ledger, after) == cut.check:
                texts[at] = after
                recut.names.update(normal_form(before[start:end]) for start, end in cut.names)
                recut.passages.update(filter(None, map(normal_form, _lost(before, cut))))
    if tuple(texts) != one.texts:
        recut.rewrites[one.cell] = None if one.erase is Erase.CLEAR else tuple(texts)


def _lost(before: str, cut: Cut) -> Iterator[str]:
    for (_, start), (end, _) in zip(cut.pieces, cut.pieces[1:], strict=False):
        yield from before[start:end].split(BLANK)
    if len(before) <= _LONGEST_SOUGHT_WHOLE:
        yield before


def _pieces(before: str, after: str) -> tuple[Span, ...]:
    first, *others = after.split(BLANK)
    if not others:
        return ()
    *middle, last = others
    pieces = [(0, len(first))]
    for text in middle:
        start = before.find(text, pieces[-1][1])
        pieces.append((start, start + len(text)))
    pieces.append((len(before) - len(last), len(before)))
    return tuple(pieces) if BLANK.join(before[a:b] for a, b in pieces) == after else ()


def _check(ledger: Ledger, text: str) -> str:
    return ledger.fingerprint(f"cut\0{text}")[:_CHECK_DIGITS]
