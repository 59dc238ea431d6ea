import json
from datetime import UTC, date, datetime, timedelta

import pytest

from app.beliefs.detail import memory_detail
from app.beliefs.then import Then
from app.beliefs.undo import undo
from app.exchange.importing import ImportOptions, LoadedFile, import_file, preview_import
from app.exchange.reading import Item, Reading
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.review.proposal import Past, Proposal, Standing, Wording
from app.search.browse import Selection, browse
from app.vocabulary import Action, Flag, SourceFormat, Status
from tests.support.stores import bring
from tests.support.vaults import add, decrypted_bytes, sql, statements, view

MARCH, MAY, JUNE = (datetime(2024, month, 2, 9, tzinfo=UTC) for month in (3, 5, 6))
MOVED = Proposal(
    "Lives in Tromsø", said_at=MAY, past=Past(wordings=(Wording("Lives in Quimper", MARCH),))
)
DELETED = Proposal("Collects thimbles", said_at=MARCH, past=Past(Standing.DELETED, JUNE))
TOKEN = "ghp_" + "Zx81Qm4Lp0Tt7Vb2Nn5Kc9Hd3Ws6Ya1Ee8Rj"


@pytest.fixture
def store(tmp_path):
    def of(*proposals):
        items = [Item(at + 1, one, key=f"id-{at}") for at, one in enumerate(proposals)]
        return LoadedFile(tmp_path / "history.db", Reading(SourceFormat.MEM0_HISTORY, items), None)

    return of


def only_id(vault):
    [id_] = browse(vault, Selection(status=None)).ids
    return id_


def revisions(vault):
    with vault.read() as tx:
        [states] = tx.memories.histories([only_id(vault)]).values()
    return [(one.statement, one.action, one.changed_by, one.changed_at) for one in states]


def test_earlier_wordings_become_history_with_their_own_times(vault, store):
    report = import_file(vault, store(MOVED), ImportOptions())

    *before, imported = revisions(vault)
    assert report.memories == 1
    assert before == [
        ("Lives in Quimper", Action.ADD, "source", MARCH),
        ("Lives in Tromsø", Action.EDIT, "source", MAY),
    ]
    assert imported[:3] == ("Lives in Tromsø", Action.IMPORT, "owner")
    assert len(memory_detail(vault, only_id(vault)).history) == 3


def test_the_vault_did_not_believe_it_before_the_import(vault, store):
    import_file(vault, store(MOVED), ImportOptions())

    assert browse(vault, Selection(then=Then(date(2024, 7, 1), believed=True))).ids == []
    assert statements(vault, then=Then(date(2024, 7, 1))) == ["Lives in Tromsø"]


def test_undo_and_forgetting_take_the_earlier_wordings_too(vault, store):
    import_file(vault, store(MOVED), ImportOptions())
    assert b"quimper" in decrypted_bytes(vault)
    undo(vault)
    assert b"quimper" not in decrypted_bytes(vault)

    import_file(vault, store(MOVED), ImportOptions())
    assert forget(vault, Target((only_id(vault),))).verified
    assert b"quimper" not in decrypted_bytes(vault)


def test_a_forgotten_wording_does_not_return_as_history(vault, store):
    forget(vault, Target((add(vault, "Lives in Quimper"),)))

    import_file(vault, store(MOVED), ImportOptions())

    assert statements(vault) == ["Lives in Tromsø"]
    assert b"quimper" not in decrypted_bytes(vault)


def test_the_gate_reads_earlier_wordings(vault, store):
    past = Past(wordings=(Wording(f"The deploy token is {TOKEN}"),))

    report = import_file(vault, store(Proposal("Deploys by hand", past=past)), ImportOptions())

    assert [one.flags for one in report.flagged] == [(Flag.SECRET,)]
    assert TOKEN.lower().encode() not in decrypted_bytes(vault)


def test_what_was_deleted_there_is_shown_but_left_out(vault, store):
    leaked = Proposal(f"Token {TOKEN}", past=Past(Standing.DELETED))

    report = import_file(vault, store(MOVED, DELETED, leaked), ImportOptions())

    assert (report.memories, report.deleted, report.skipped) == (1, 2, 2)
    assert report.deleted_statements[0] == "Collects thimbles"
    assert TOKEN not in report.deleted_statements[1]
    assert b"thimbles" not in decrypted_bytes(vault)


@pytest.mark.parametrize("review", [False, True])
def test_on_request_it_comes_in_retired_and_never_through_the_inbox(vault, store, review):
    options = ImportOptions(include_deleted=True, review=review)

    report = import_file(vault, store(DELETED), options)

    assert (report.memories, report.ended, report.pending, report.skipped) == (1, 1, 0, 0)
    assert view(vault, only_id(vault)).status is Status.RETIRED
    assert revisions(vault)[1] == ("Collects thimbles", Action.RETIRE, "source", JUNE)


def test_a_shelved_health_detail_is_retired_and_marked_sensitive(vault, store):
    shelved = Proposal("Ida was diagnosed with epilepsy", past=Past(Standing.SHELVED))

    import_file(vault, store(shelved), ImportOptions())

    memory = view(vault, only_id(vault))
    assert (memory.status, memory.sensitive) == (Status.RETIRED, True)


def test_a_deleted_copy_does_not_swallow_the_one_in_use(vault, store):
    file = store(DELETED, Proposal("Collects thimbles"))

    import_file(vault, file, ImportOptions(include_deleted=True))

    assert view(vault, only_id(vault)).status is Status.CURRENT


def test_history_is_never_dated_in_the_future_or_out_of_order(vault, store):
    late = vault.clock() + timedelta(days=400)
    wordings = (Wording("One", late), Wording("Two"), Wording("Three", MARCH))

    import_file(
        vault, store(Proposal("Four", said_at=late, past=Past(wordings=wordings))), ImportOptions()
    )

    times = [at for *_, at in revisions(vault)]
    assert times == sorted(times)
    assert times[-1] < late


def test_the_preview_lists_the_same_and_writes_nothing(vault, store):
    report = preview_import(vault, store(MOVED, DELETED), ImportOptions(link=True))

    assert (report.memories, report.deleted, report.linkable) == (1, 1, True)
    assert (
        sql(vault, "SELECT * FROM source_items") == sql(vault, "SELECT * FROM source_links") == []
    )


def employment(*periods):
    edges = [
        {"uuid": f"e{at}", "fact": "Mira works at Acme", "created_at": "2024-02-01T00:00:00Z"}
        | {"valid_at": start and f"{start}-01-01T00:00:00Z"}
        | {"invalid_at": end and f"{end}-01-01T00:00:00Z"}
        for at, (start, end) in enumerate(periods)
    ]
    return json.dumps({"edges": edges})


def true_in(vault, *years):
    return [len(statements(vault, then=Then(date(year, 6, 1)))) for year in years]


def test_a_fact_that_was_true_twice_keeps_both_periods(vault, tmp_path):
    (path := tmp_path / "graph.json").write_text(
        employment((2015, 2017), (2020, 2022), (2023, None))
    )

    assert [bring(vault, path).memories for _ in range(2)] == [3, 0]
    assert true_in(vault, 2016, 2018, 2021, 2022, 2024) == [1, 0, 1, 0, 1]


def test_when_a_graph_learned_a_fact_is_not_when_it_began(vault, tmp_path):
    (path := tmp_path / "graph.json").write_text(employment((None, 2022)))

    bring(vault, path)

    assert view(vault, only_id(vault)).valid_from is None
    assert true_in(vault, 2021, 2022) == [1, 0]
