"""Looks for needles in every byte of a database's decrypted pages."""

import struct
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping

from store.inspection import file_format
from store.inspection.decryption import PageCipher
from store.inspection.file_format import BTreeCell
from store.inspection.values import Judge


class PageScan:
    """One set of pages: a database file, or one transaction in its log."""

    def __init__(
        self,
        cipher: PageCipher,
        judge: Judge,
        pages: dict[int, memoryview],
        underneath: dict[int, memoryview] | None = None,
    ) -> None:
        self._cipher = cipher
        self._judge = judge
        self._pages = pages
        self._reachable: Mapping[int, memoryview] = ChainMap(pages, underneath or {})
        self._accounted_for: set[int] = set()

    def read(self, number: int) -> bytes | None:
        page = self._reachable.get(number)
        return None if page is None else self._cipher.decrypt(number, bytes(page))

    def findings(self, tick: Callable[[], None]) -> Iterator[tuple[int, bool]]:
        """Each page that holds a needle, and whether it is in a cell rather than unused space."""
        for number in self._pages:
            tick()
            page = self.read(number) or b""
            if file_format.is_btree(number, page):
                try:
                    found = list(self._in_btree(number, page))
                except (IndexError, struct.error):
                    continue
                self._accounted_for.add(number)
                yield from found
        for number in self._pages.keys() - self._accounted_for:
            tick()
            if self._in_loose_page(self.read(number) or b""):
                yield number, False

    def _in_btree(self, number: int, page: bytes) -> Iterator[tuple[int, bool]]:
        suspect = self._judge.may_be_in(page)
        if not (suspect or file_format.hides_text(number, page)):
            return
        cells, unused = file_format.parse_btree(number, page, self.read)
        if any(map(self._in_cell, cells)):
            yield number, True
        if any(self._judge.in_bytes(stretch) for stretch in unused if stretch.strip(b"\0")):
            yield number, False
        self._accounted_for.update(page for cell in cells for page in cell.overflow_pages)

    def _in_cell(self, cell: BTreeCell) -> bool:
        if cell.rowid is not None and file_format.is_index_block(cell.rowid):
            blocks = (v for v in file_format.record_values(cell.payload) if isinstance(v, bytes))
            terms = (term for one in blocks for term in file_format.index_terms(cell.rowid, one))
            return any(map(self._judge.in_term, terms))
        if not self._judge.may_be_in(cell.payload):
            return False
        return any(map(self._judge.in_value, file_format.record_values(cell.payload)))

    def _in_loose_page(self, page: bytes) -> bool:
        """It may once have been an overflow page, whose text goes on in the page that it names."""
        if not page.strip(b"\0"):
            return False
        following = self.read(file_format.number_at(page, 0)) or b""
        return self._judge.in_bytes(page + following[4:])
