import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.beliefs.lifecycle import retire
from store.ids import new_id
from store.schema import memories
from store.tables.vectors import ChosenModel, Part
from store.vector_matrix import Matrix, pack, unpack
from tests.support.vaults import add, edit

WIDTH = 384


def direction(seed):
    vector = np.random.default_rng(seed).normal(size=WIDTH).astype(np.float32)
    return vector / np.linalg.norm(vector)


def choose(vault, digest=b"one"):
    with vault.write() as tx:
        chosen = ChosenModel(id=new_id(), digest=digest, folder=None, created_at=vault.clock())
        tx.meaning_models.choose(chosen if digest else None)


def due(vault):
    with vault.read() as tx:
        return tx.memory_vectors.due(1000)


def store(vault, waiting):
    with vault.write() as tx:
        tx.memory_vectors.store({one.ticket: [Part(pack(of_text(one.text)))] for one in waiting})


def of_text(text):
    return direction(list(text.encode()))


def stored(vault):
    with vault.read() as tx:
        return tx.memory_vectors.count()


@given(st.integers(0, 2**32))
def test_a_stored_vector_keeps_its_closeness_and_spells_nothing(seed):
    vector, other = direction(seed), direction(seed + 1)
    assert unpack(pack(vector)) @ other == pytest.approx(vector @ other, abs=0.01)
    assert pack(vector).decode(errors="ignore") == ""


def test_nothing_is_due_until_a_model_is_chosen_and_nothing_stays_after(vault):
    id_ = add(vault, "The ferry leaves at six")
    assert due(vault) == []
    choose(vault)
    assert [one.id for one in due(vault)] == [id_]
    store(vault, due(vault))
    choose(vault)
    assert (stored(vault), due(vault)) == (1, [])
    choose(vault, b"another")
    assert (stored(vault), len(due(vault))) == (0, 1)
    store(vault, due(vault))
    choose(vault, None)
    assert (stored(vault), due(vault)) == (0, [])


def test_a_vector_goes_with_its_words_and_not_with_a_change_of_status(vault):
    choose(vault)
    id_ = add(vault, "The ferry leaves at six")
    store(vault, due(vault))
    edit(vault, id_, statement="The ferry leaves at seven")
    assert stored(vault) == 0
    store(vault, due(vault))
    retire(vault, [id_])
    assert (stored(vault), due(vault)) == (1, [])


@pytest.mark.parametrize("meanwhile", ["edit", "model"])
def test_a_vector_that_comes_too_late_is_turned_away(vault, meanwhile):
    choose(vault)
    id_ = add(vault, "The ferry leaves at six")
    read = due(vault)
    if meanwhile == "edit":
        edit(vault, id_, statement="The ferry leaves at seven")
    else:
        choose(vault, b"another")
    store(vault, read)
    assert (stored(vault), len(due(vault))) == (0, 1)


@settings(max_examples=8)
@given(st.lists(st.sampled_from(["add", "add", "edit", "store", "store", "vacuum"]), min_size=8))
def test_what_is_held_in_memory_follows_the_table(open_new_vault, steps):
    vault, matrix, ids, to = open_new_vault(), Matrix(), [], direction(0)
    choose(vault)
    for number, step in enumerate(steps):
        if step == "add" or not ids:
            ids.append(add(vault, f"Locker {number} is taken"))
        elif step == "edit":
            edit(vault, ids[number % len(ids)], statement=f"Desk {number} is free")
        elif step == "store":
            store(vault, due(vault))
        else:
            with vault.connect() as connection:
                connection.exec_driver_sql("VACUUM")
        with vault.read() as tx:
            table, allowed = tx.memory_vectors, ids[:1] + ids[2:]
            listed = table.listed(memories.c.id.in_(allowed))
            best = matrix.closeness(table, to, listed, sensitive=True).best(len(ids))
            seqs = table.seqs_of(allowed)
            expected = {seqs[id_]: unpack(one) @ to for id_, one in table.of(allowed)}
        assert dict(best) == pytest.approx(expected, abs=1e-5)
        assert [score for _, score in best] == sorted(dict(best).values(), reverse=True)
