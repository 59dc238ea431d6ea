import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.beliefs.directory import find_entity
from app.beliefs.lifecycle import retire
from app.search.browse import Selection, browse
from app.search.marks import changed_spans, supporting_span
from app.vocabulary import ExceptionCase, Kind
from tests.support.vaults import add, statements

LAUNCH = "The report launches in November"
METRIC = "Write every report in metric units"
BEES = "Keeps bees on the roof"
OLD = "The launch was planned for June"


@pytest.fixture
def filled(vault):
    add(vault, LAUNCH, "Mira Okafor", project="Cedar", kind=Kind.DECISION)
    exceptions = (ExceptionCase("the client edition shows both"),)
    add(vault, METRIC, project="Cedar", kind=Kind.CONSTRAINT, exceptions=exceptions)
    add(vault, BEES, "Ida Voss")
    retire(vault, [add(vault, OLD, project="Cedar")])
    return vault


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("launching", {LAUNCH}),
        ("the report of november", {LAUNCH}),
        ('"metric units"', {METRIC}),
        ("“units metric”", set()),
        ('"report launch', {LAUNCH}),
        ("nov*", {LAUNCH}),
        ("nov", set()),
        ("bees OR metric", {BEES, METRIC}),
        ("report NOT metric", {LAUNCH}),
        ("report -metric", {LAUNCH}),
        ("(bees OR launch) AND person:ida", {BEES}),
        ("edition", {METRIC}),
        ("voss", {BEES}),
        ('person:"Mira Okafor"', {LAUNCH}),
        ("person:oka", {LAUNCH}),
        ("person:nobody", set()),
        ("project:cedar", {LAUNCH, METRIC}),
        ("NOT project:cedar", {BEES}),
        ("NOT person:ida", {LAUNCH, METRIC}),
        ("status:retired", {OLD}),
        ("launch status:all", {LAUNCH, OLD}),
        ("kind:constraint", {METRIC}),
        ("bees person:", {BEES}),
        ("%", set()),
    ],
)
def test_queries(filled, query, expected):
    assert set(statements(filled, query)) == expected


def test_an_unfinished_last_word_matches_while_typing(filled):
    for length in range(1, len("launches") + 1):
        assert statements(filled, "report " + "launches"[:length], typing=True) == [LAUNCH]
    assert statements(filled, "report lau ", typing=True) == []
    assert statements(filled, '"report lau', typing=True) == [LAUNCH]
    assert statements(filled, '"report lau"', typing=True) == []
    assert statements(filled, 'person:"Mira Ok', typing=True) == [LAUNCH]


def test_the_best_match_is_first(vault):
    add(vault, "Budget")
    add(vault, "Sent a long note on travel, rooms, printing and the budget of next year")
    assert statements(vault, "budget")[0] == "Budget"


def test_matches_are_marked(filled):
    listing = browse(filled, Selection(text="launch nov*"))
    assert [LAUNCH[start:end] for start, end in listing.marks(LAUNCH)] == ["launches", "November"]


def test_did_you_mean_offers_only_what_finds_something(filled):
    assert browse(filled, Selection(text="Report lanches")).suggestion == "Report launches"
    assert browse(filled, Selection(text="bees lanches")).suggestion is None
    assert browse(filled, Selection(text="person:Okafro")).suggestion == "person:okafor"
    assert browse(filled, Selection(text="june")).in_other_statuses == 1


def test_a_page_is_grouped_by_kind(filled):
    cedar = find_entity(filled, "Cedar").id
    listing = browse(filled, Selection(entity_ids=(cedar,), group_by_kind=True))
    assert [(group.kind, group.count) for group in listing.groups] == [
        (Kind.DECISION, 1),
        (Kind.CONSTRAINT, 1),
    ]


def test_no_text_is_an_error(filled):
    everything = set(browse(filled, Selection(status=None)).ids)
    pieces = [*"\"'()*:-%^~\\{}[] ", " AND ", " OR ", "NOT ", "person:", "status:", "bees", "林"]

    @given(st.lists(st.sampled_from(pieces), max_size=14).map("".join) | st.text(max_size=20))
    def check(query):
        assert set(browse(filled, Selection(text=query, typing=True)).ids) <= everything

    check()
    for query in ("(" * 500, "NOT " * 250, "bees OR " * 300, "x " * 9000, "person:\ud800"):
        assert set(browse(filled, Selection(text=query)).ids) <= everything


@pytest.mark.parametrize("no", ["Never", "Do not", "Don’t", "Don't ever"])
def test_a_quotes_highlight_takes_in_its_no(no):
    quote = f"No, listen. {no} log the coordinates."
    [(start, end)] = supporting_span(quote, "Never log the coordinates")
    assert quote[start:end] == f"{no} log the coordinates"


def test_spans_for_quotes_and_comparisons():
    quote = "Before you start: keep it all metric for Cedar, please."
    [(start, end)] = supporting_span(quote, "Keep Cedar in metric")
    assert quote[start:end] == "keep it all metric for Cedar"
    assert changed_spans("Ida leads finance", "Ida leads sales") == ([(10, 17)], [(10, 15)])
