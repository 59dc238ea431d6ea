"""Vectors as they are stored, and all of one table's held in memory to be compared at once."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from store.tables.pool_lists import AllBut
from store.tables.vectors import Counters, Vectors
from store.transaction import Transaction

# Of length one, so that the product of two is their closeness: 1 is the same, 0 unrelated.
Vector: TypeAlias = NDArray[np.float32]

# A number takes six bits, stored as a UTF-8 continuation byte. Such bytes spell nothing, so no
# check for a forgotten word can find it in a vector by chance. Closeness is off by about 0.001.
_ZERO, _STEPS = 0xA0, 31
# Few enough rows to stay in the processor's cache once they are floats.
_ROWS_AT_ONCE = 512


def pack(vector: Vector) -> bytes:
    steps = np.rint(vector * (_STEPS / np.abs(vector).max()))
    return bytes((steps + _ZERO).astype(np.uint8))


def unpack(stored: bytes) -> Vector:
    vector = np.frombuffer(stored, np.uint8).astype(np.float32) - np.float32(_ZERO)
    return vector / np.float32(np.linalg.norm(vector) or 1)


def unpack_all(stored: Sequence[bytes], width: int) -> NDArray[np.float32]:
    """One in each row."""
    raw = np.frombuffer(b"".join(stored), np.uint8).reshape(-1, width)
    rows = raw.astype(np.float32) - np.float32(_ZERO)
    rows /= np.sqrt(np.einsum("ij,ij->i", rows, rows)).clip(min=1)[:, None]
    return rows


@dataclass(frozen=True, slots=True, repr=False)
class Closeness:
    """How close each of some records is to one vector. `seqs` ascend."""

    seqs: NDArray[np.int64]
    scores: NDArray[np.float32]

    def best(self, most: int, at_least: float = -1) -> list[tuple[int, float]]:
        """The closest first, and of equals the newest."""
        if most < len(self.scores):
            at_least = max(at_least, np.partition(self.scores, -most)[-most])
        places = np.flatnonzero(self.scores >= at_least)[::-1]
        places = places[np.argsort(-self.scores[places], kind="stable")[:most]]
        return list(zip(self.seqs[places].tolist(), self.scores[places].tolist(), strict=True))

    def without(self, listed: str) -> "Closeness":
        kept = ~marked(listed).take(self.seqs, mode="clip")
        return Closeness(self.seqs[kept], self.scores[kept])

    def of(self, seq: int) -> float | None:
        place = int(np.searchsorted(self.seqs, seq))
        known = place < len(self.seqs) and self.seqs[place] == seq
        return float(self.scores[place]) if known else None


@dataclass(frozen=True, slots=True, repr=False)
class _Block:
    seqs: NDArray[np.int64]
    sensitive: NDArray[np.bool_]
    steps: NDArray[np.int8]
    lengths: NDArray[np.float32]


class Matrix:
    """Follows one table of vectors. Safe to share between threads."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._blocks: tuple[_Block, ...] = ()
        self._seen: Counters | None = None

    def closeness(
        self,
        table: Vectors,
        to: Vector,
        allowed: str | AllBut,
        *,
        sensitive: bool,
        among: str | None = None,
    ) -> Closeness:
        """Only the records that `allowed` names are compared, each by its closest part."""
        is_wanted = _only(marked(allowed), among)
        best = np.full(len(is_wanted), -np.inf, np.float32)
        for block in self._current(table, len(to)):
            chosen = is_wanted.take(block.seqs, mode="clip")
            rows = np.flatnonzero(chosen if sensitive else chosen & ~block.sensitive)
            np.maximum.at(best, block.seqs[rows], _products(block, rows, to))
        seqs = np.flatnonzero(np.isfinite(best))
        return Closeness(seqs, best[seqs])

    def nearest(
        self, table: Vectors, to: NDArray[np.float32], allowed: str, most: int, at_least: float
    ) -> list[list[tuple[int, float]]]:
        """For each row of `to`, the closest that `allowed` lists, in one pass. For memories."""
        is_wanted = marked(allowed)
        seqs = np.zeros((len(to), most), np.int64)
        best = np.full((len(to), most), at_least, np.float32)
        for block in self._current(table, to.shape[1]):
            if not len(rows := np.flatnonzero(is_wanted.take(block.seqs, mode="clip"))):
                continue
            scores = to @ (block.steps[rows] / block.lengths[rows, None]).T
            for at in np.flatnonzero(scores.max(axis=1) > best[:, -1]):
                better = np.flatnonzero(scores[at] > best[at, -1])
                joined = np.concatenate((best[at], scores[at, better]))
                kept = np.argsort(-joined, kind="stable")[:most]
                seqs[at] = np.concatenate((seqs[at], block.seqs[rows[better]]))[kept]
                best[at] = joined[kept]
        pairs = map(zip, seqs.tolist(), best.tolist())
        return [[(seq, score) for seq, score in own if seq] for own in pairs]

    def let_go_if_outdated(self, table: Vectors) -> None:
        with self._lock:
            if self._seen and self._seen.stamp != table.counters().stamp:
                self._blocks, self._seen = (), None

    def _current(self, table: Vectors, width: int) -> tuple[_Block, ...]:
        stored = table.counters()
        with self._lock:
            if not self._seen or self._seen.stamp != stored.stamp:
                self._blocks, self._seen = (), None
                self._blocks, self._seen = _read(table, None, width), stored
            elif stored.additions > self._seen.additions:
                fresh = _read(table, stored.additions - self._seen.additions, width)
                self._blocks, self._seen = _with(self._blocks, fresh), stored
            return self._blocks


def matrix_of(tx: Transaction, table: Vectors) -> Matrix:
    """The one that the vault holds until it is locked."""
    matrix: Matrix = tx.held.setdefault(table.table.name, Matrix())
    return matrix


def marked(seqs: str | AllBut) -> NDArray[np.bool_]:
    """By `seq`. The last is false, and stands for all later ones."""
    if isinstance(seqs, AllBut):
        marks = np.zeros(seqs.latest + 2, np.bool_)
        marks[1:-1] = True
        marks[np.fromstring(seqs.left_out, np.int64, sep=",")] = False
        return _only(marks, seqs.within)
    listed = np.fromstring(seqs, np.int64, sep=",")
    marks = np.zeros(listed.max(initial=0) + 2, np.bool_)
    marks[listed] = True
    return marks


def _only(marks: NDArray[np.bool_], listed: str | None) -> NDArray[np.bool_]:
    if listed is not None:
        marks &= marked(listed).take(np.arange(len(marks)), mode="clip")
    return marks


def _read(table: Vectors, most: int | None, width: int) -> tuple[_Block, ...]:
    blocks = []
    for batch in table.latest(most):
        # One of another size is damage, which the doctor reports.
        if rows := [row for row in batch if type(row[2]) is bytes and len(row[2]) == width]:
            seqs, sensitive, stored = zip(*rows, strict=True)
            raw = np.frombuffer(b"".join(stored), np.uint8).reshape(-1, width)
            steps = (raw - np.uint8(_ZERO)).view(np.int8)
            floats = steps.astype(np.float32)
            lengths = np.sqrt(np.einsum("ij,ij->i", floats, floats)).clip(min=1)
            blocks.append(_Block(np.array(seqs), np.array(sensitive, np.bool_), steps, lengths))
    return tuple(blocks)


def _with(blocks: tuple[_Block, ...], fresh: tuple[_Block, ...]) -> tuple[_Block, ...]:
    """Vectors mostly come one at a time, and a block for each would be slow."""
    if not blocks or len(fresh) != 1 or len(blocks[-1].seqs) >= _ROWS_AT_ONCE:
        return blocks + fresh
    last, new = blocks[-1], fresh[0]
    joined = _Block(
        np.concatenate((last.seqs, new.seqs)),
        np.concatenate((last.sensitive, new.sensitive)),
        np.concatenate((last.steps, new.steps)),
        np.concatenate((last.lengths, new.lengths)),
    )
    return (*blocks[:-1], joined)


def _products(block: _Block, rows: NDArray[np.intp], to: Vector) -> NDArray[np.float32]:
    products = np.empty(len(rows), np.float32)
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = slice(start, start + _ROWS_AT_ONCE)
        products[some] = block.steps.take(rows[some], axis=0).astype(np.float32) @ to
    return products / block.lengths[rows]
