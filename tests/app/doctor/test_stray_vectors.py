import pytest

from app.doctor.derived import VECTORS, check_derived, rebuild_derived
from app.meaning.indexing import catch_up
from tests.support.harm import Closed, codes
from tests.support.meaning import with_meaning
from tests.support.talks import import_talks, talk
from tests.support.vaults import add, sql

ALL = "SELECT vector FROM vectors UNION ALL SELECT vector FROM message_vectors ORDER BY 1"
FIRST = "WHERE rowid = 1"


@pytest.fixture
def filled(vault):
    add(vault, "Ida keeps bees on the roof", "Ida")
    add(vault, "Bo rows on Sundays", "Bo")
    import_talks(vault, talk("t", "The harbour froze early.", "> Noted.", "?!"))
    return with_meaning(vault)


def checked(vault):
    [check] = [one for one in check_derived(vault) if one.label == VECTORS]
    return check.checked, check.stray, check.missing


def behind_its_back(vault, statement):
    with vault.connect() as connection:
        for step in ("PRAGMA foreign_keys = OFF", statement, "PRAGMA foreign_keys = ON"):
            connection.exec_driver_sql(step).close()


def test_what_is_due_or_has_no_words_is_not_missing(filled):
    add(filled, "The ferry leaves at six")
    assert checked(filled) == (4, 0, 0)


@pytest.mark.parametrize(
    ("harm", "counts"),
    [
        (f"UPDATE vectors SET revision = 9 {FIRST}", (1, 0)),
        (f"UPDATE vectors SET model_digest = x'00' {FIRST}", (1, 0)),
        ("UPDATE vectors SET vector = substr(vector, 2)", (2, 0)),
        (f"UPDATE message_vectors SET vector = zeroblob(384) {FIRST}", (1, 0)),
        (f"UPDATE message_vectors SET vector = 'text' {FIRST}", (1, 0)),
        (f"UPDATE message_vectors SET message_id = 'gone' {FIRST}", (1, 1)),
        ("INSERT INTO due_memories (memory_id) VALUES ('gone')", (1, 0)),
        (f"INSERT INTO due_memories (memory_id) SELECT id FROM memories {FIRST}", (1, 0)),
        ("DELETE FROM vectors", (0, 2)),
        ("DELETE FROM message_vectors", (0, 2)),
        ("DELETE FROM vector_counters", (0, 1)),
    ],
)
def test_it_is_found_and_made_again(filled, harm, counts):
    before = sql(filled, ALL)
    behind_its_back(filled, harm)
    assert checked(filled)[1:] == counts

    rebuild_derived(filled)
    catch_up(filled)

    assert (checked(filled), sql(filled, ALL)) == ((4, 0, 0), before)


def test_none_may_stay_while_it_is_off(filled):
    sql(filled, "DELETE FROM meaning_models")
    assert checked(filled) == (4, 4, 0)
    rebuild_derived(filled)
    assert checked(filled) == (0, 0, 0)


@pytest.mark.parametrize("table", ["vectors", "message_vectors", "due_memories", "vector_counters"])
def test_a_bad_page_there_costs_nothing(filled, table):
    add(filled, "The ferry leaves at six")
    closed = Closed(filled)
    closed.flip_in(table)
    assert codes(closed.doctor(repair=False)) == ["pages_damaged"]

    closed.doctor(repair=True)

    with closed.open() as vault:
        catch_up(vault)
        assert checked(vault) == (5, 0, 0)
