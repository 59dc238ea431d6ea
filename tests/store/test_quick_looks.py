"""Each quick first look must let through all that the plain reading finds."""

import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.forgetting.verify import find_phrase
from store import squashing, stretches
from store.compaction import empty_log
from store.inspection import file_format
from store.inspection.decryption import PageCipher, page_file
from store.inspection.page_scan import PageScan
from store.inspection.places import Place
from store.inspection.tables import inspect_tables
from store.inspection.values import Judge
from store.needles import Matcher, Needles
from store.squashing import Squasher, squash, squash_with_arrays
from store.tables.eraser import Doomed
from store.words import normal_form, words
from tests.support.old_copies import backed_up
from tests.support.vaults import add, sql

PHRASES = [
    "Crème brûlée",
    "STRAẞE İzmir",
    "Ελένη ΟΔΟΣ",
    "東京タワー",
    "한국어 학교",
    'a "ﬁne" ½ 🐝',
]
phrases = st.sampled_from(PHRASES) | st.text(min_size=1, max_size=12).filter(normal_form)
spellings = st.sampled_from([str, str.upper, normal_form, lambda text: text.replace(" ", " -\n")])
junk = st.binary(max_size=6) | st.sampled_from([b"%s%b", b"\0", b"\xe2\x80", b"\xed\xa0\x80\xfd"])
pieces = st.lists(junk | (phrases | st.text()).map(str.encode), max_size=6).map(b"".join)
vectors = st.lists(st.integers(0x81, 0xBF), min_size=16, max_size=64).map(bytes)


@pytest.fixture(autouse=True)
def _as_in_a_large_vault(monkeypatch):
    monkeypatch.setattr(squashing, "_WORTH_ARRAYS_BYTES", 64)
    monkeypatch.setattr(stretches, "_ROWS", 3)


def judge_of(phrase):
    return Judge(Matcher(Needles(frozenset([normal_form(phrase)]))), ())


class Suspicious(Judge):
    def suspects(self, pieces):
        return [True] * len(pieces)

    def still_suspects(self, values):
        return True


@settings(max_examples=300)
@given(st.lists(pieces, max_size=5))
def test_many_pieces_are_squashed_as_each_alone(some):
    plain = [squash(piece.decode(errors="ignore")) for piece in some]
    assert squash_with_arrays(some) == Squasher().squash_all(some) == plain


def test_and_so_are_characters_of_every_length():
    text = "".join(
        map(chr, (*range(0x900), *range(0x900, 0xD800, 7), *range(0xE000, 0x110000, 97)))
    )
    assert squash_with_arrays([text.encode()]) == [squash(text)]


@settings(max_examples=200)
@given(phrases, spellings, st.lists(pieces, min_size=4, max_size=4), st.sampled_from([1, 9]))
def test_neither_look_clears_a_value_that_holds_it(phrase, spell, around, times):
    phrase = " ".join([phrase] * times)
    judge, value = judge_of(phrase), around[0] + spell(phrase).encode() + around[1]
    values = b"\n".join((around[2], value, around[3]))
    if judge.in_value(value) or judge.in_value(value.decode(errors="replace")):
        assert judge.suspects([values]) == [True] and judge.still_suspects(values)


@given(st.lists(st.none() | st.integers(-(2**40), 2**40) | st.text() | st.binary(), max_size=70))
def test_a_records_values_are_cut_out_as_they_are_read(values):
    def stored(value):
        if isinstance(value, int):
            return 5, value.to_bytes(6, signed=True)
        raw = value.encode() if isinstance(value, str) else value
        return (0, b"") if raw is None else (12 + isinstance(value, str) + 2 * len(raw), raw)

    types = b"".join(as_varint(stored(value)[0]) for value in values)
    size = as_varint(len(types) + 1 + (len(types) > 126))
    payload = size + types + b"".join(stored(value)[1] for value in values)
    read = [stored(value)[1] for value in file_format.record_values(payload) if value]
    assert file_format.joined_values(payload) == b"\n".join([b"", b"", *read])


@given(junk, vectors, junk)
def test_a_vector_spells_nothing_whatever_lies_beside_it(before, vector, after):
    """A stray first byte may make one character of its start, which is too little to count."""
    read = (before + vector + after).decode(errors="replace")
    assert words(read) == words((before + vector[:3] + b" " + after).decode(errors="replace"))


@settings(max_examples=60)
@given(phrases, st.data())
def test_tables_give_what_a_look_at_every_value_gives(vault, phrase, data):
    said = st.builds(lambda spell, rest: f"{rest} {spell(phrase)}", spellings, st.text(max_size=4))
    listed = said.map(lambda text: json.dumps(["x", text], ensure_ascii=False))
    blob = st.builds(lambda start, text: start + b" " + text.encode(), junk, said)
    value = said | listed | blob | junk | st.sampled_from([None, 7, 1.5, "", "other", "theid"])
    rows = data.draw(st.dictionaries(st.integers(-(2**63), 2**63 - 1), st.tuples(value, value)))
    shape = data.draw(st.sampled_from(["id, a, b)", '"a ""b" INTEGER, c TEXT, rowid)']))
    shape = data.draw(st.sampled_from([shape, "id INTEGER PRIMARY KEY, a, b)"]))
    shape += data.draw(st.sampled_from(["", " WITHOUT ROWID"])) if "KEY" in shape else ""
    judge, ids = judge_of(phrase), frozenset(["theid"])

    with vault.read() as tx:
        run = tx.connection.exec_driver_sql
        own = inspect_tables(tx.connection, judge, ids, lambda: None)[Place.OTHER_TABLES]
        run(f"CREATE TABLE odd ({shape}")
        for number, row in rows.items():
            run("INSERT INTO odd VALUES (?, ?, ?)", (number, *row))
        stored = run("SELECT * FROM odd").all()
        found = inspect_tables(tx.connection, judge, ids, lambda: None)[Place.OTHER_TABLES]

    assert found - own == sum("theid" in row or any(map(judge.in_value, row)) for row in stored)


@settings(max_examples=25)
@given(phrases, st.lists(st.tuples(spellings, st.booleans()), min_size=1, max_size=10))
def test_the_eraser_finds_what_a_look_at_every_text_finds(vault, phrase, texts):
    matcher = judge_of(phrase).matcher
    paths = [f"/{spell(phrase) if has else 'other'}/" for spell, has in texts]
    with vault.read() as tx:
        for number, path in enumerate(paths):
            row = (str(number), path)
            tx.connection.exec_driver_sql("INSERT INTO sources VALUES (?, ?, 'json', 0)", row)
        hits = tx.eraser.surviving_texts(Doomed(), matcher, lambda: None)
        found = [hit.texts[0] for hit in hits if hit.cell.table == "sources"]
    assert found == list(filter(matcher.found, paths))


@pytest.mark.parametrize("phrase", PHRASES)
def test_pages_give_what_a_look_at_every_cell_gives_also_across_overflow_pages(vault, phrase):
    add(vault, f"We spoke of {phrase} today")
    # Moves the phrase, byte by byte, over the end of the cell's own page and of the next.
    before = [*range(465, 485), *range(4475, 4495)]
    for dots in before:
        body = b"." * dots + phrase.upper().encode()
        sql(vault, f"CREATE TABLE long{dots} AS SELECT ? AS body", body.ljust(8400, b".").decode())
    quick = judge_of(phrase)

    with page_file(backed_up(vault)) as pages:
        cipher = PageCipher(vault.keys.database, pages.start())
        found, plain = (
            Counter(PageScan(cipher, judge, pages).findings(lambda: None))
            for judge in (quick, Suspicious(quick.matcher, ()))
        )

    assert found == plain and found.total() > len(before)
    empty_log(vault)
    counts = {check.place: check.after for check in find_phrase(vault, phrase).checks}
    assert counts[Place.OTHER_TABLES] == len(before)


def as_varint(number):
    groups = [number >> shift & 0x7F for shift in range(number.bit_length() // 7 * 7, -1, -7)]
    groups = groups[1:] if len(groups) > 1 and not groups[0] else groups
    return bytes([*(0x80 | one for one in groups[:-1]), groups[-1]])


@given(st.integers(3900, 4100) | st.integers(0, 2**30))
def test_every_cell_that_overflows_is_noticed(size):
    page = (b"\x0d\0\0\0\x01\0\0\0\0\x64".ljust(100, b"\0") + as_varint(size) + b"\x01").ljust(4016)
    assert file_format.hides_text(2, page) is (size > 3981)


@given(st.sets(st.text("abé東", min_size=1, max_size=5) | st.text("ab", min_size=130), max_size=30))
def test_the_terms_read_from_the_blocks_are_those_of_the_index(vault, terms):
    with vault.read() as tx:
        run = tx.connection.exec_driver_sql
        for term in terms:
            run("INSERT INTO memory_search (statement) VALUES (?)", (f"{term} {term}b " * 70,))
        listed = {term.encode() for term in run("SELECT term FROM memory_search_terms").scalars()}
        run("INSERT INTO memory_search (memory_search) VALUES ('optimize')")
        blocks = run("SELECT id, block FROM memory_search_data").all()
    assert {term for block in blocks for term in file_format.index_terms(*block)} == listed


def test_a_plain_leaf_gives_the_values_and_gaps_of_its_parsed_cells(vault):
    for number in range(40):
        add(vault, f"Crème {number} " + "brûlée " * (number * 7 % 200))
    empty_log(vault)
    plain = 0
    with page_file(backed_up(vault)) as pages:
        scan = PageScan(PageCipher(vault.keys.database, pages.start()), judge_of("x"), pages)
        for number in pages:
            page = scan.read(number)
            if file_format.is_btree(number, page) and (
                leaf := file_format.plain_leaf(number, page)
            ):
                cells, unused = file_format.parse_btree(number, page, scan.read)
                assert not file_format.hides_text(number, page)
                assert leaf[0] == b"\n".join(file_format.joined_values(c.payload) for c in cells)
                assert list(filter(None, leaf[1])) == list(filter(None, unused))
                plain += bool(cells)
    assert plain > 20


@settings(max_examples=300)
@given(
    st.text("abAB1 -\n", max_size=50), st.text("ab1 ", min_size=1, max_size=40).filter(str.strip)
)
def test_the_second_look_at_ascii_agrees_with_that_at_any_text(text, phrase):
    matcher = judge_of(phrase).matcher
    for values in (text, text + phrase, f"{text}\n{phrase.upper()}", phrase.replace(" ", "")):
        assert matcher.may_be_found(values.encode()) == matcher.may_be_found(f"{values}’".encode())
