"""Looks for needles in every byte of a database's decrypted pages."""

import struct
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import compress

from store.inspection import file_format
from store.inspection.decryption import PageCipher, Pages
from store.inspection.file_format import BTreeCell
from store.inspection.values import Judge

_PAGES_AT_ONCE = 300


class PageScan:
    """One set of pages: a database file, or one transaction in its log."""

    def __init__(
        self,
        cipher: PageCipher,
        judge: Judge,
        pages: Pages,
        underneath: Pages | None = None,
        logged: Pages | None = None,
    ) -> None:
        """An overflow page that is not among them is read from `logged`, or else `underneath`."""
        self._cipher = cipher
        self._judge = judge
        self._pages = pages
        self._layers = (pages, logged or {}, underneath or {})
        self._accounted_for: set[int] = set()

    def read(self, number: int) -> bytes | None:
        for layer in self._layers:
            if (page := layer.get(number)) is not None:
                return self._cipher.decrypt(number, bytes(page))
        return None

    def findings(self, tick: Callable[[], None]) -> Iterator[tuple[int, bool]]:
        """Each page that holds a needle, and whether it is in a cell rather than unused space."""
        for number, page, suspect in self._btree_pages(tick):
            try:
                found = list(self._in_btree(number, page, suspect=suspect))
            except (IndexError, struct.error):
                continue
            self._accounted_for.add(number)
            yield from found
        for number in self._pages.keys() - self._accounted_for:
            tick()
            if self._in_loose_page(self.read(number) or b""):
                yield number, False

    def _btree_pages(self, tick: Callable[[], None]) -> Iterator[tuple[int, bytes, bool]]:
        """Each decrypted, and whether at first sight it may hold a needle."""
        pages = {}
        for done, number in enumerate(self._pages, 1):
            tick()
            if file_format.is_btree(number, page := self.read(number) or b""):
                pages[number] = page
            if len(pages) == _PAGES_AT_ONCE or done == len(self._pages):
                suspects = self._judge.suspects(list(pages.values()))
                yield from zip(pages, pages.values(), suspects, strict=True)
                pages = {}

    def _in_btree(self, number: int, page: bytes, *, suspect: bool) -> Iterator[tuple[int, bool]]:
        if not (suspect or file_format.hides_text(number, page)):
            return
        if suspect and self._is_clear_leaf(number, page):
            return
        cells, unused = file_format.parse_btree(number, page, self.read)
        if any(map(self._in_cell, self._suspect_cells(cells))):
            yield number, True
        if self._in_unused(unused):
            yield number, False
        self._accounted_for.update(page for cell in cells for page in cell.overflow_pages)

    def _is_clear_leaf(self, number: int, page: bytes) -> bool:
        """With many needles, the first look suspects nearly every page."""
        with suppress(IndexError):
            if leaf := file_format.plain_leaf(number, page):
                return not (self._judge.still_suspects(leaf[0]) or self._in_unused(leaf[1]))
        return False

    def _in_unused(self, unused: list[bytes]) -> bool:
        return any(self._judge.in_bytes(stretch) for stretch in unused if stretch.strip(b"\0"))

    def _suspect_cells(self, cells: list[BTreeCell]) -> Iterable[BTreeCell]:
        if any(file_format.is_index_block(cell.rowid) for cell in cells):
            return cells
        payloads = [cell.payload for cell in cells]
        with suppress(IndexError):
            if not self._judge.still_suspects(b"\n".join(map(file_format.joined_values, payloads))):
                return ()
        return compress(cells, self._judge.suspects(payloads))

    def _in_cell(self, cell: BTreeCell) -> bool:
        if cell.rowid is not None and file_format.is_index_block(cell.rowid):
            blocks = (v for v in file_format.record_values(cell.payload) if isinstance(v, bytes))
            terms = (term for one in blocks for term in file_format.index_terms(cell.rowid, one))
            return not self._judge.terms.isdisjoint(terms)
        return any(map(self._judge.in_value, file_format.record_values(cell.payload)))

    def _in_loose_page(self, page: bytes) -> bool:
        """It may once have been an overflow page, whose text goes on in the page that it names."""
        if not page.strip(b"\0"):
            return False
        following = self.read(file_format.number_at(page, 0)) or b""
        return self._judge.in_bytes(page + following[4:])
