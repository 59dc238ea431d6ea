import pytest

from app.beliefs.detail import memory_detail
from app.beliefs.undo import undo
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.review.inbox import approve, inbox_counts
from app.vocabulary import Action
from tests.support.days import go_to
from tests.support.service import DirectAgent
from tests.support.vaults import add, decrypted_bytes, edit, import_rows, statements, view

FACT = "The archive is kept in the lighthouse"
WITNESSED = {
    "project": "Cedar",
    "source_ref": "call-with-quartermaster",
    "quote": "We rowed the boxes over to the lighthouse ourselves",
}


@pytest.fixture
def fact(vault):
    go_to(vault, "2027-01-01")
    memory = add(vault, FACT, project="Cedar")
    go_to(vault, "2028-01-01")
    return memory


def renewals(vault, memory_id):
    return [one.by for one in memory_detail(vault, memory_id).history if one.action is Action.RENEW]


def test_recalling_and_proposing_back_fifty_times_gains_nothing(vault, fact):
    agent, before = DirectAgent(vault), view(vault, fact)
    [recalled] = agent.recalled("Where is the archive kept?")
    for turn in range(50):
        cited = {"source_ref": f"chat-{turn}", "quote": f"As I said {turn} times"}
        assert agent.remember(recalled, project="Cedar", **cited)["status"] == "duplicate"
    assert view(vault, fact) == before
    assert (statements(vault, status=None), inbox_counts(vault).waiting) == ([FACT], 0)


def test_another_agent_with_its_own_source_renews_it_once(vault, fact):
    agent = DirectAgent(vault, "Scout")
    assert view(vault, fact).confidence < 0.6
    agent.remember(FACT, **WITNESSED)
    assert view(vault, fact).confidence == 0.95
    go_to(vault, "2029-01-01")
    agent.remember(FACT, **WITNESSED | {"source_ref": "second-call", "quote": "Still there"})
    copier = DirectAgent(vault, "Copier")
    copier.remember(FACT, **WITNESSED | {"quote": "Other words"})
    copier.remember(FACT, **WITNESSED | {"source_ref": "x", "quote": WITNESSED["quote"].upper()})
    assert renewals(vault, fact) == ["Scout"]


@pytest.mark.parametrize(
    "weakness",
    [
        {"quote": None},
        {"source_ref": None},
        {"source_type": "inferred"},
        {"source_type": "external"},
    ],
    ids=str,
)
def test_a_guess_or_an_unsupported_repeat_is_no_evidence(vault, fact, weakness):
    before = view(vault, fact)
    assert DirectAgent(vault).remember(FACT, **WITNESSED | weakness)["status"] == "duplicate"
    assert view(vault, fact) == before


def test_a_wording_that_the_owner_corrected_renews_nothing(vault, fact, tmp_path):
    edit(vault, fact, statement="The archive is kept in the windmill")
    go_to(vault, "2029-01-01")
    assert DirectAgent(vault).remember(FACT, **WITNESSED)["status"] == "duplicate"
    row = {"statement": FACT, "project": "Cedar", "said_at": "2028-12-01", "source_ref": "diary"}
    assert import_rows(vault, tmp_path / "diary.jsonl", [row]).duplicates == 1
    assert renewals(vault, fact) == []


def test_having_read_a_rule_before_it_gained_an_exception_counts_as_having_read_it(vault, fact):
    reader = DirectAgent(vault, "Reader")
    assert reader.recalled("archive") == [FACT]
    card = DirectAgent(vault).remember(FACT, project="Cedar", exception="maps are at the mill")
    approve(vault, [card["id"]])
    assert reader.remember(FACT, **WITNESSED)["id"] == card["id"]
    assert renewals(vault, card["id"]) == []


def test_what_a_witness_wrote_reaches_no_other_agent_and_goes_with_the_memory(vault, fact):
    DirectAgent(vault, "Scout").remember(FACT, **WITNESSED)
    reply = DirectAgent(vault).call("recall", query="archive")
    assert (len(reply["memories"]), "quartermaster" in str(reply)) == (1, False)
    assert b"rowed the boxes" in decrypted_bytes(vault)
    assert forget(vault, Target((fact,))).verified
    pages = decrypted_bytes(vault)
    assert not any(word in pages for word in (b"rowed", b"quartermaster", b"lighthouse"))


@pytest.mark.parametrize("hidden", [{"sensitive": True}, {"project": "Heron"}], ids=str)
def test_an_agent_that_may_not_read_it_learns_and_changes_nothing(vault, fact, hidden):
    edit(vault, fact, **hidden)
    go_to(vault, "2029-01-01")
    before, agent = view(vault, fact), DirectAgent(vault, projects=("Cedar",), personal=True)
    known = agent.remember(FACT, **WITNESSED)
    unknown = agent.remember("The ledger is kept in the boathouse", **WITNESSED)
    assert known["id"] != fact
    assert known | {"id": None} == unknown | {"id": None}
    assert view(vault, fact) == before


def test_a_dated_import_renews_it_to_that_date_and_only_once(vault, fact, tmp_path):
    row = {"statement": FACT, "project": "Cedar", "said_at": "2027-10-01", "source_ref": "diary"}
    faded = view(vault, fact).confirmed_at
    import_rows(vault, tmp_path / "diary.jsonl", [row])
    undo(vault)
    assert view(vault, fact).confirmed_at == faded
    import_rows(vault, tmp_path / "diary.jsonl", [row])
    go_to(vault, "2029-01-01")
    renewed = view(vault, fact)
    assert str(renewed.confirmed_at.astimezone().date()) == "2027-10-01"
    for name in ("diary.jsonl", "copy.jsonl"):
        import_rows(vault, tmp_path / name, [row])
    assert view(vault, fact) == renewed


@pytest.mark.parametrize(
    ("fields", "review"),
    [({}, False), ({"said_at": "2026-01-01"}, False), ({"said_at": "2027-10-01"}, True)],
    ids=["undated", "older", "to be reviewed"],
)
def test_other_imports_renew_nothing(vault, fact, tmp_path, fields, review):
    row = {"statement": FACT, "project": "Cedar", "source_ref": "diary", **fields}
    assert import_rows(vault, tmp_path / "diary.jsonl", [row], review=review).duplicates == 1
    assert renewals(vault, fact) == []
