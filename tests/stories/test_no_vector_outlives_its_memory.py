"""No vector outlives its memory or attaches to a later one, and the check would see it."""

import json
import subprocess
import sys

import pytest

from app.beliefs.undo import undo
from app.conversations.views import conversation_ids
from app.forgetting.erase import forget
from app.forgetting.receipts import ReceiptStatus
from app.forgetting.recheck import check_again
from app.forgetting.replay import replay_missed_erasures
from app.forgetting.target import Target
from app.forgetting.verify import PLACE_LABELS
from app.meaning.indexing import catch_up
from app.meaning.remaking import vectors_made_of
from app.progress import Progress
from store.compaction import empty_log
from tests.support.meaning import with_meaning
from tests.support.old_copies import (
    backed_up,
    counts,
    forget_named,
    pages_of,
    put_back,
    saved_elsewhere,
    sql_in,
)
from tests.support.talks import import_talks, talk
from tests.support.vaults import add, at_stage, decrypted_bytes, edit, sql

SECRET = "The marmalade recipe is hidden in the harpsichord"


@pytest.fixture
def secret(vault):
    add(vault, "Plays the oboe on Sundays", "Ida")
    id_ = add(vault, SECRET, "Ida")
    with_meaning(vault)
    return id_


def vector_of(vault, id_):
    [(vector,)] = sql(vault, "SELECT vector FROM vectors WHERE memory_id = ?", id_)
    return vector


def of_messages(vault):
    return {vector for (vector,) in sql(vault, "SELECT vector FROM message_vectors")}


def each_has_its_own(vault):
    with vault.read() as tx:
        ids = tx.memories.all_ids()
        due = [(id_, vector) for id_ in ids for vector in vectors_made_of(tx, id_)]
    return sorted(sql(vault, "SELECT memory_id, vector FROM vectors")) == sorted(due)


def test_it_goes_from_the_vault_and_its_backups_with_those_of_earlier_wordings(vault, secret):
    earlier, first = vector_of(vault, secret), backed_up(vault)
    edit(vault, secret, statement="The jam recipe is under the piano lid")
    catch_up(vault)
    latest, second = vector_of(vault, secret), backed_up(vault)
    assert earlier in pages_of(vault, first) and earlier in decrypted_bytes(vault)

    receipt = forget(vault, Target((secret,)))

    assert (receipt.verified, counts(receipt, "vectors"), counts(receipt)) == (True, (1, 0), (2, 0))
    everything = decrypted_bytes(vault) + pages_of(vault, first) + pages_of(vault, second)
    assert earlier not in everything and latest not in everything
    # It takes the forgotten one's row number.
    add(vault, "Rows to the island in June", "Ida")
    catch_up(vault)
    assert each_has_its_own(vault)


def test_a_cut_message_loses_its_old_vector_and_an_erased_one_its_only(vault, secret):
    import_talks(vault, talk("t", f"It rained all week. {SECRET}.", "> Noted.", "> Noted."))
    catch_up(vault)
    before = of_messages(vault)

    receipt = forget(vault, Target((secret,)), at_stage("Checking", lambda _: catch_up(vault)))

    [old] = before - of_messages(vault)
    assert (receipt.verified, counts(receipt, "vectors")) == (True, (2, 0))
    assert old not in decrypted_bytes(vault) and len(of_messages(vault)) == len(before)
    left = sql(vault, "SELECT * FROM message_vectors")
    receipt = forget(vault, Target(conversation_ids=tuple(conversation_ids(vault))))
    assert (receipt.verified, counts(receipt, "vectors")) == (True, (len(left), 0))
    assert not any(row[-1] in decrypted_bytes(vault) for row in left)


def test_the_old_vector_of_a_cut_message_fails_the_check_if_it_stays(vault, secret):
    import_talks(vault, talk("t", f"It rained all week. {SECRET}."))
    catch_up(vault)
    [row] = sql(vault, "SELECT * FROM message_vectors")
    put_in_again = "INSERT INTO message_vectors VALUES (?, ?, ?, ?)"

    receipt = forget(
        vault, Target((secret,)), at_stage("Checking", lambda _: sql(vault, put_in_again, *row))
    )

    assert (receipt.status, counts(receipt, "vectors")) == (ReceiptStatus.FAILED, (2, 1))


@pytest.mark.parametrize("made", ["before", "during the erasure"])
def test_another_memory_with_the_same_gist_keeps_the_same_bytes(vault, made):
    hers = add(vault, "Ida keeps bees on the roof", "Ida")
    same = vector_of(with_meaning(vault), hers)
    his = add(vault, "Bo keeps bees on the roof", "Bo")
    if made == "before":
        catch_up(vault)
    backed_up(vault)

    receipt = forget(vault, Target((hers,)), at_stage("Checking", lambda _: catch_up(vault)))

    assert (receipt.verified, counts(receipt, "vectors")) == (True, (1, 0))
    assert vector_of(vault, his) == same


def under_another_id(vault, vector):
    sql(vault, "UPDATE vectors SET vector = ?", vector)


def in_another_table(vault, vector):
    sql(vault, "CREATE TABLE drafts AS SELECT ? AS body", b"head" + vector)


def in_the_log(vault, vector):
    in_another_table(vault, vector)
    sql(vault, "DROP TABLE drafts")


def half_of_it_in_a_free_page(vault, vector):
    sql(vault, "CREATE TABLE drafts AS SELECT ? AS body", bytes(9000) + vector[190:] + bytes(9000))
    empty_log(vault)
    with vault.write() as tx:
        for step in ("PRAGMA secure_delete = 0", "DROP TABLE drafts", "PRAGMA secure_delete = 1"):
            tx.connection.exec_driver_sql(step).close()
    empty_log(vault)


def in_a_backup(vault, vector):
    sql_in(vault, backed_up(vault), "UPDATE vectors SET vector = ?", vector)


def in_a_plain_file(vault, vector):
    (vault.folder.path / "cache.bin").write_bytes(vector)


@pytest.mark.parametrize(
    ("plant", "place", "repairable"),
    [
        (under_another_id, "vectors", True),
        (in_another_table, "other_tables", False),
        (in_the_log, "wal", True),
        (half_of_it_in_a_free_page, "free_pages", True),
        (in_a_backup, "backups", True),
        (in_a_plain_file, "other_files", False),
    ],
)
def test_a_planted_one_fails_the_check_which_names_the_place(
    vault, secret, plant, place, repairable
):
    vector = vector_of(vault, secret)

    receipt = forget(vault, Target((secret,)), at_stage("Checking", lambda _: plant(vault, vector)))

    assert receipt.status is ReceiptStatus.FAILED
    assert PLACE_LABELS[place] in receipt.reason
    assert {check.place for check in receipt.checks if check.after} - {"wal"} <= {place}
    assert check_again(vault, receipt.id).receipt.verified is repairable


def test_a_copy_that_another_memory_had_all_along_goes_too(vault, secret):
    under_another_id(vault, vector_of(vault, secret))
    receipt = forget(vault, Target((secret,)))
    assert (receipt.verified, counts(receipt, "vectors")) == (True, (2, 0))
    catch_up(vault)
    assert each_has_its_own(vault)


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda vault, id_: forget(vault, Target((id_,))),
        lambda vault, id_: edit(vault, id_, statement="Rows to the island in June"),
        lambda vault, _: undo(vault),
    ],
    ids=["forgotten", "edited", "undone"],
)
def test_one_that_comes_back_from_the_model_too_late_is_stored_nowhere(vault, meanwhile):
    id_ = add(with_meaning(vault), SECRET)
    with vault.read() as tx:
        [late] = vectors_made_of(tx, id_)

    def interrupt(_):
        meanwhile(vault, id_)
        add(vault, "The ferry leaves at six")

    catch_up(vault, at_stage("Reading for search by meaning", interrupt))
    catch_up(vault)

    assert late not in decrypted_bytes(vault)
    assert each_has_its_own(vault)


def test_undoing_an_add_takes_its_vector(vault):
    add(with_meaning(vault), SECRET)
    assert catch_up(vault).made == 1
    undo(vault)
    assert sql(vault, "SELECT * FROM vectors") == []


def test_an_older_database_loses_it_again_also_from_a_memory_that_is_only_reworded(vault):
    add(vault, "Keeps a harpsichord", "Zorvane Quill")
    other = add(vault, "Owes Zorvane Quill ten euros", "Bo")
    with_meaning(vault)
    held = [vector for (vector,) in sql(vault, "SELECT vector FROM vectors")]
    older = saved_elsewhere(vault)
    edit(vault, other, statement="Owes nobody anything")
    forget_named(vault, "Zorvane Quill")

    with put_back(vault, older) as restored:
        receipt = replay_missed_erasures(restored, Progress())

        assert sql(restored, "SELECT statement FROM memories") == [("Owes […] ten euros",)]
        assert (receipt.verified, counts(receipt, "vectors")) == (True, (2, 0))
        assert not any(vector in decrypted_bytes(restored) for vector in held)
        catch_up(restored)
        assert each_has_its_own(restored)


# For each line, says which memories the vectors that it holds stand for, the closest first.
OTHER_PROCESS = """
import json, pathlib, sys
from app.meaning.access import meaning_of
from app.progress import Progress
from app.vault import unlock_with_master_key
from store.vector_matrix import Matrix
vault = unlock_with_master_key(pathlib.Path(sys.argv[1]), bytes.fromhex(input()), Progress())
matrix = Matrix()
for line in sys.stdin:
    with vault.read() as tx:
        table, to = tx.memory_vectors, meaning_of(tx).vector(line)
        best = matrix.closeness(table, to, "1,2,3", sensitive=True).best(9, at_least=0.8)
        print(json.dumps([table.ids_of([seq]).get(seq) for seq, _ in best]), flush=True)
"""


def test_another_process_lets_go_of_it(vault, secret):
    command = [sys.executable, "-c", OTHER_PROCESS, vault.folder.path]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as other:

        def close_to(text):
            print(text, file=other.stdin, flush=True)
            return json.loads(other.stdout.readline())

        print(vault.keys.master.hex(), file=other.stdin)
        assert close_to(SECRET) == [secret]
        assert forget(vault, Target((secret,))).verified
        later = add(vault, "The ferry leaves at six")
        catch_up(vault)
        assert (close_to(SECRET), close_to("The ferry leaves at six")) == ([], [later])
