"""Other scripts, and retired facts, through the command line."""

import pytest

from tests.support.commands import run
from tests.support.vaults import add, decrypted_bytes

# What is typed, what is stored, and the word as it is stored.
SCRIPTS = [
    ("用户", "林小雨负责用户身份验证", "用户"),
    ("京都", "来週は京都へ出張します", "京都"),
    ("กาแฟ", "สมชายชอบดื่มกาแฟตอนเช้า", "กาแฟ"),
    ("हिन्दी", "आशा घर पर हिन्दी बोलती है", "हिन्दी"),
    ("서울", "민준은 서울에서 일한다", "서울"),
    ("zoe muller", "Lunch with Zoë Müller on Monday", "müller"),
    ("strasse", "Das Büro liegt an der Straße zum Hafen", "straße"),
    ("lodz", "Biuro w mieście Łódź jest zamknięte", "Łódź"),
    ("ирина", "Вчера Ирина прислала отчёт", "Ирина"),
]


@pytest.mark.parametrize(("typed", "statement", "stored"), SCRIPTS, ids=range(len(SCRIPTS)))
def test_search_and_the_deletion_check_find_it(vault, typed, statement, stored):
    ids = {sentence: add(vault, sentence) for _, sentence, _ in SCRIPTS}

    assert [one["statement"] for one in run(vault, "search", typed).json["memories"]] == [statement]
    checks = run(vault, "verify", "--text", typed).json["checks"]
    assert {"memories", "index_terms", "wal"} <= {one["place"] for one in checks if one["after"]}
    assert stored.encode() in decrypted_bytes(vault)

    assert run(vault, "forget", ids[statement], "--yes").json["verified"]
    assert run(vault, "verify", "--text", typed).code == 0
    assert stored.encode() not in decrypted_bytes(vault)


def test_a_retired_fact_leaves_every_summary_at_once(vault):
    fact = add(vault, "Ida signs off each release", "Ida", project="Heron")
    add(vault, "Ida plays the oboe", "Ida")

    def summaries():
        return [run(vault, "entity", "show", name).json["summary"] for name in ("Ida", "Heron")]

    run(vault, "retire", fact)
    assert summaries() == ["Ida plays the oboe.", ""]
    run(vault, "reinstate", fact)
    assert all("signs off" in summary for summary in summaries())


@pytest.mark.parametrize("query", ['"', "AND ((", "%", "it's", 'a "b', "*", "NOT", "x:y)", "\\"])
def test_no_search_is_an_error(vault, query):
    add(vault, "Half of it is 50% done")
    result = run(vault, "search", query)
    assert (result.code, type(result.json["memories"])) == (0, list)
