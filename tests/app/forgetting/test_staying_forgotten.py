import shutil

import pytest

from app.beliefs.directory import directory, find_entity
from app.exchange.export import export_vault
from app.exchange.importing import ImportOptions, import_file, load_file
from app.forgetting.erase import forget
from app.forgetting.receipts import receipts
from app.forgetting.target import Target
from app.search.browse import Selection, browse
from app.vault import unlock_vault
from tests.support.vaults import PASSPHRASE, add, decrypted_bytes, import_rows, sql, statements


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.jsonl"


def forget_named(vault, name):
    assert forget(vault, Target(entity_ids=(find_entity(vault, name).id,))).verified


def forget_found(vault, text):
    assert forget(
        vault, Target(tuple(browse(vault, Selection(text=text, status=None)).ids))
    ).verified


def test_it_stays_out_until_the_owner_says_otherwise(vault, path):
    ida = {"statement": "Keeps bees", "person": "Ida"}
    import_rows(vault, path, [ida])
    forget_named(vault, "Ida")
    bo = {"statement": "Keeps bees", "person": "Bo", "quote": "Bo keeps bees"}
    report = import_rows(vault, path, [ida, bo])
    assert (report.forgotten, report.memories) == (1, 1)
    assert [one.name for one in directory(vault).entities] == ["Bo"]
    assert sql(vault, "SELECT quote FROM evidence") == [("Bo keeps bees",)]
    assert import_rows(vault, path, [ida], bring_back=True).memories == 1


@pytest.mark.parametrize("project", [None, "Cedar"])
def test_a_name_does_not_return_in_what_other_lines_quote(vault, path, project):
    cited = {"quote": "Zelphine says so", "speaker": "Zelphine", "source_ref": "call with Zelphine"}
    rows = [{"statement": "Likes tea", "person": "Zelphine"}, {"statement": "Bo cycles", **cited}]
    import_rows(vault, path, rows)
    forget_named(vault, "Zelphine")
    assert import_rows(vault, path, rows, project=project).forgotten == 1
    assert b"zelphine" not in decrypted_bytes(vault)


def test_forgetting_the_owner_blanks_no_pronoun(vault, path):
    tea = {"statement": "Likes tea", "person": "You"}
    import_rows(vault, path, [tea])
    forget_named(vault, "You")
    import_rows(vault, path, [tea, {"statement": "Bo cycles", "quote": "You know Bo cycles"}])
    assert sql(vault, "SELECT quote FROM evidence") == [("You know Bo cycles",)]


def test_a_passage_does_not_return_with_the_memory_that_shared_it(vault, path):
    quote = "I was told it is lupus, and I cycle to work"
    rows = [{"statement": text, "quote": quote} for text in ("Bo has lupus", "Bo cycles to work")]
    import_rows(vault, path, rows, project="Cedar")
    export_vault(vault, path.with_name("all.json"))
    forget_found(vault, "lupus")
    report = import_rows(vault, path, rows)
    assert (report.forgotten, report.memories) == (1, 1)
    assert import_file(vault, load_file(path.with_name("all.json")), ImportOptions()).forgotten == 1
    assert b"lupus" not in decrypted_bytes(vault)


@pytest.mark.parametrize("first_kept", [True, False])
def test_a_secret_is_known_again_masked_or_not(vault, path, first_kept):
    rows = [{"statement": "The wifi password is hunter2hunter2!"}]
    import_rows(vault, path, rows, keep_sensitive=first_kept)
    forget_found(vault, "wifi")
    assert import_rows(vault, path, rows, keep_sensitive=not first_kept).forgotten == 1


def test_a_sign_makes_another_statement(vault, path):
    forget(vault, Target((add(vault, "The bond is rated A+"),)))
    rows = [{"statement": "The bond is rated A-"}, {"statement": "the bond is rated A+."}]
    import_rows(vault, path, rows)
    assert statements(vault) == ["The bond is rated A-"]


def test_an_older_database_that_is_put_back_forgets_again(vault, tmp_path):
    add(vault, "Plays the oboe")
    doomed, folder = add(vault, "The key is in the harpsichord"), vault.folder
    vault.close()
    older = shutil.copy(folder.database, tmp_path / "older.db")
    with unlock_vault(folder.path, PASSPHRASE) as reopened:
        forget(reopened, Target((doomed,)))
    shutil.copy(older, folder.database)
    for _ in range(2):
        with unlock_vault(folder.path, PASSPHRASE) as restored:
            assert statements(restored) == ["Plays the oboe"]
            assert [receipt.verified for receipt in receipts(restored)] == [True, True]
            assert b"harpsichord" not in decrypted_bytes(restored)
