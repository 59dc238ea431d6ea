import csv
import io
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.review.proposal import EntityRef, Proposal
from store.vocabulary import SourceFormat

CLEAN = 'statement,person,said_at\n"Likes tea, not coffee",Zoë,2026-03-04\nKeeps bees,,2026-03-25\n'
EXPECTED = [
    Proposal("Likes tea, not coffee", EntityRef("Zoë"), said_at=date(2026, 3, 4)),
    Proposal("Keeps bees", said_at=date(2026, 3, 25)),
]
SEMICOLONS = CLEAN.replace(",", ";").replace("tea;", "tea,")


def found(reading):
    return [(item.line, item.proposal.statement) for item in reading.items]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", "\n\n,,\n", ",,\n")),
        SEMICOLONS,
        SEMICOLONS.replace(";", "\t"),
        "sep=;\n" + SEMICOLONS,
        "[Draft] My memories\nStatement\n\n" + CLEAN,
        CLEAN.replace("statement,person,said_at", " STATEMENT , Person ,Said at"),
        CLEAN.replace('",Zoë', '" , Zoë'),
        CLEAN.replace("Keeps", "statement,person,said_at\nKeeps"),
        CLEAN.replace("2026-03-04", "04/03/2026").replace("2026-03-25", "25/03/2026"),
        CLEAN.replace("2026-03-04", "3/4/2026").replace("2026-03-25", "3/25/2026"),
        f"```csv\n{CLEAN}```\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read, content):
    reading = read(content)
    assert [item.proposal for item in reading.items] == EXPECTED
    assert (reading.format, reading.problems) == (SourceFormat.CSV, [])


@pytest.mark.parametrize(
    ("text", "page"),
    [
        ("Søren’s café på Ærø costs £5 – “så godt”", "cp1252"),
        ("Małgorzata mieszka w Łodzi i lubi książki", "cp1250"),
        ("Zoë Müller likes the café", "mac_roman"),
        ("Ирина работает в библиотеке и любит зелёный чай", "cp1251"),
        ("田中さんは京都に住んでいて、毎朝お茶を飲みます", "cp932"),
        ("林小雨负责用户身份验证，她每天早上都喝绿茶", "gbk"),
    ],
)
def test_an_old_code_page_is_read_and_the_guess_is_stated(read, text, page):
    reading = read(f"statement\n{text}\n".encode(page))
    assert found(reading) == [(2, text)]
    assert page in reading.notes[0]


def test_one_damaged_byte_costs_only_its_row(read):
    reading = read("statement\nZoë\nbro".encode() + b"\xffken\n")
    assert found(reading) == [(2, "Zoë")]
    assert [problem.line for problem in reading.problems] == [3]


def test_bad_rows_have_true_line_numbers_after_a_tall_cell(read):
    reading = read(
        'statement,person\n"two\nlines",Ana\none,too,many\n"never closed,Bo\nok,Cy\n,Di\nTotal,4\n'
    )
    assert found(reading) == [(2, "two\nlines"), (6, "ok")]
    causes = {4: "3 cells", 5: "never closed", 7: "missing", 8: "totals"}
    assert [problem.line for problem in reading.problems] == list(causes)
    assert all(causes[problem.line] in problem.message for problem in reading.problems)


def test_commas_in_a_single_column_belong_to_the_statement(read):
    assert found(read("statement\nTea, not coffee; no milk\n")) == [(2, "Tea, not coffee; no milk")]


def test_repeated_exception_columns_are_all_kept(read):
    [item] = read("statement,exception,exception\nMetric,Drafts,Clients\n").items
    assert [case.text for case in item.proposal.exceptions] == ["Drafts", "Clients"]


def test_dates_that_disagree_on_their_order_settle_nothing(read):
    reading = read("statement,expires\na,25/12/2026\nb,12/25/2026\nc,03/04/2026\n")
    assert [problem.line for problem in reading.problems] == [4]


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.text("ab,;\t|\"'\n é\u2028{[").map("x{}x".format), min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
)
def test_whatever_a_spreadsheet_writes_comes_back(read, texts, delimiter):
    table = io.StringIO()
    rows = [("person", "statement"), *(("Ana", text) for text in texts)]
    csv.writer(table, delimiter=delimiter).writerows(rows)
    lines = [2 + sum(text.count("\n") + 1 for text in texts[:n]) for n in range(len(texts))]
    assert found(read(table.getvalue())) == list(zip(lines, texts, strict=True))
