"""Just enough of SQLite's and FTS5's file formats to tell text from the bytes around it.

Damaged input raises IndexError or struct.error.
"""

import struct
from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

# SQLCipher keeps the last 80 bytes of each page for itself.
USABLE_BYTES = 4016
_INDEX_INTERIOR, _TABLE_INTERIOR, _INDEX_LEAF, _TABLE_LEAF = 2, 5, 10, 13
_FIRST_PAGE_HEADER = 100
_LEAST_LOCAL = (USABLE_BYTES - 12) * 32 // 255 - 23
_MOST_LOCAL_IN_TABLE = USABLE_BYTES - 35
_MOST_LOCAL_IN_INDEX = (USABLE_BYTES - 12) * 64 // 255 - 23
_HIGH_START = 0x80 | _MOST_LOCAL_IN_TABLE >> 7
_FIXED_SIZES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0)
# An FTS5 block's row number is its segment, then a "doclist index" bit, a height and a page.
_SEGMENT_SHIFT = 37
# With no more than these, a row number is too small to be a block's.
_MOST_ROWID_BYTES = 5
_NOT_A_LEAF = 0b111111 << 31


class BTreeCell(NamedTuple):
    rowid: int | None
    payload: bytes
    overflow_pages: list[int]


class BTreePage(NamedTuple):
    cells: list[BTreeCell]
    # Whatever no cell accounts for: the gap, freed cells, the rest of a last overflow page.
    unused: list[bytes]


def varint(data: bytes, offset: int) -> tuple[int, int]:
    """The value, and the offset after it."""
    if (value := data[offset]) < 0x80:
        return value, offset + 1
    value = 0
    for position in range(offset, offset + 8):
        value = value << 7 | data[position] & 0x7F
        if data[position] < 0x80:
            return value, position + 1
    return value << 8 | data[offset + 8], offset + 9


def number_at(page: bytes, offset: int) -> int:
    return int.from_bytes(page[offset : offset + 4])


def _header(number: int) -> int:
    return _FIRST_PAGE_HEADER if number == 1 else 0


def is_btree(number: int, page: bytes) -> bool:
    return page[_header(number)] in (_INDEX_INTERIOR, _TABLE_INTERIOR, _INDEX_LEAF, _TABLE_LEAF)


def _cell_offsets(number: int, page: bytes) -> tuple[tuple[int, ...], int]:
    header = _header(number)
    first = header + (8 if page[header] in (_INDEX_LEAF, _TABLE_LEAF) else 12)
    (count,) = struct.unpack_from(">H", page, header + 3)
    return struct.unpack_from(f">{count}H", page, first), first + 2 * count


def hides_text(number: int, page: bytes) -> bool:
    """Whether a cell goes on in other pages, or holds prefix-compressed index terms."""
    if page[_header(number)] != _TABLE_LEAF:
        return False
    offsets, _ = _cell_offsets(number, page)
    if not offsets:
        return False
    last_rowid, _ = varint(page, varint(page, offsets[-1])[1])
    return last_rowid >> _SEGMENT_SHIFT > 0 or any(
        varint(page, offset)[0] > _MOST_LOCAL_IN_TABLE
        for offset in offsets
        # A size of one byte is too small, and so is one of two that starts low.
        if page[offset] > 0x80 and (page[offset] >= _HIGH_START or page[offset + 1] >= 0x80)
    )


def parse_btree(number: int, page: bytes, read_page: Callable[[int], bytes | None]) -> BTreePage:
    kind = page[_header(number)]
    offsets, position = _cell_offsets(number, page)
    parsed = BTreePage([], [])
    for offset in sorted(offsets):
        parsed.unused.append(page[position:offset])
        position = _parse_cell(kind, page, offset, read_page, parsed)
    parsed.unused.append(page[position:])
    return parsed


def _parse_cell(
    kind: int, page: bytes, offset: int, read_page: Callable[[int], bytes | None], into: BTreePage
) -> int:
    if kind in (_INDEX_INTERIOR, _TABLE_INTERIOR):
        offset += 4
    size, offset = varint(page, offset)
    if kind == _TABLE_INTERIOR:
        return offset
    rowid = None
    if kind == _TABLE_LEAF:
        rowid, offset = varint(page, offset)
    most_local = _MOST_LOCAL_IN_TABLE if kind == _TABLE_LEAF else _MOST_LOCAL_IN_INDEX
    if size <= most_local:
        into.cells.append(BTreeCell(rowid, page[offset : offset + size], []))
        return offset + size
    local = _LEAST_LOCAL + (size - _LEAST_LOCAL) % (USABLE_BYTES - 4)
    end = offset + (local if local <= most_local else _LEAST_LOCAL)
    payload, chain, following = page[offset:end], [], number_at(page, end)
    while len(payload) < size and following not in chain and (overflow := read_page(following)):
        chain.append(following)
        payload += overflow[4:]
        following = number_at(overflow, 0)
    into.cells.append(BTreeCell(rowid, payload[:size], chain))
    into.unused.append(payload[size:])
    return end + 4


def record_values(payload: bytes) -> Iterator[str | bytes]:
    """The texts and blobs of a record."""
    body, offset = varint(payload, 0)
    header_end = body
    while offset < header_end:
        serial_type, offset = varint(payload, offset)
        if serial_type < len(_FIXED_SIZES):
            body += _FIXED_SIZES[serial_type]
            continue
        value = payload[body : body + (serial_type - 12) // 2]
        body += len(value)
        yield value.decode(errors="replace") if serial_type % 2 else value


def joined_values(payload: bytes) -> bytes:
    """The same, undecoded and with line breaks between."""
    return b"\n".join(_value_cutter(payload[: varint(payload, 0)[0]])(payload))


def plain_leaf(number: int, page: bytes) -> tuple[bytes, list[bytes]] | None:
    """A leaf's joined values and its unused stretches, much faster than by `parse_btree`.

    None for any other page, and for one with an overflowing cell or a large row number.
    """
    if (kind := page[_header(number)]) not in (_TABLE_LEAF, _INDEX_LEAF):
        return None
    has_rowids = kind == _TABLE_LEAF
    most_local = _MOST_LOCAL_IN_TABLE if has_rowids else _MOST_LOCAL_IN_INDEX
    offsets, end = _cell_offsets(number, page)
    values: list[bytes] = []
    unused = []
    for at in sorted(offsets):
        if at != end:
            unused.append(page[end:at])
        size, at = (page[at], at + 1) if page[at] < 0x80 else varint(page, at)
        if has_rowids:
            last = at + _MOST_ROWID_BYTES
            while page[at] >= 0x80:
                at += 1
            if (at := at + 1) > last:
                return None
        if size > most_local or page[at] >= 0x80:
            return None
        payload = page[at : (end := at + size)]
        values += _value_cutter(payload[: payload[0]])(payload)
    return b"\n".join(values), [*unused, page[end:]]


@lru_cache(maxsize=2**14)
def _value_cutter(header: bytes) -> Callable[[bytes], tuple[bytes, ...]]:
    """Many records have the same header."""
    (body, offset), values = varint(header, 0), []
    while offset < len(header):
        serial_type, offset = varint(header, offset)
        if serial_type < len(_FIXED_SIZES):
            body += _FIXED_SIZES[serial_type]
        elif size := (serial_type - 12) // 2:
            values.append(slice(body, body := body + size))
    # With fewer than two, it would not give a tuple.
    return itemgetter(slice(0), slice(0), *values)


def is_index_block(rowid: int | None) -> bool:
    return rowid is not None and rowid >> _SEGMENT_SHIFT > 0


def index_terms(rowid: int, block: bytes) -> Iterator[bytes]:
    """Every term that lies in an FTS5 block, also one that is only marked as deleted."""
    if not is_index_block(rowid) or rowid & _NOT_A_LEAF:
        return
    (footer,) = struct.unpack_from(">H", block, 2)
    term, start = b"", 0
    while footer < len(block):
        # Nearly all of these numbers take one byte, and a call for each would double the time.
        step, footer = (
            (block[footer], footer + 1) if block[footer] < 0x80 else varint(block, footer)
        )
        start += step
        if term and (shared := block[start]) | (length := block[start + 1]) < 0x80:
            offset = start + 2
        else:
            shared, offset = varint(block, start) if term else (0, start)
            length, offset = varint(block, offset)
        term = term[:shared] + block[offset : offset + length]
        # The first byte names the index that the term belongs to.
        yield term[1:]


def free_pages(read_page: Callable[[int], bytes | None]) -> tuple[set[int], set[int]]:
    """The pages that list free pages, and the free pages that they list."""
    trunks: set[int] = set()
    leaves: set[int] = set()
    number = number_at(read_page(1) or b"", 32)
    while number not in trunks and (trunk := read_page(number)):
        trunks.add(number)
        listed = min(number_at(trunk, 4), USABLE_BYTES // 4 - 2)
        leaves.update(struct.unpack_from(f">{listed}I", trunk, 8))
        number = number_at(trunk, 0)
    return trunks, leaves
