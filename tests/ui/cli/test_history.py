from datetime import date

from app.vocabulary import Certainty, ExceptionCase, Kind
from tests.support.commands import run
from tests.support.vaults import add
from tests.support.weeks import busy_week


def test_timeline_as_text_and_json(vault):
    first = add(vault, "Ida works at Alder", "Ida", attribute="employer", value="Alder")
    second = add(
        vault,
        "Ida works at Birch",
        "Ida",
        attribute="employer",
        value="Birch",
        replaces=first,
        valid_from=date(2024, 5, 1),
        certainty=Certainty.UNVERIFIED,
        exceptions=(ExceptionCase("on Fridays"),),
    )
    add(vault, "The call ran late", "Ida", kind=Kind.EPISODE)
    [replaced] = run(vault, "timeline", "ida", "--show", "changes").json["entries"]
    assert (replaced["event"], replaced["id"], replaced["previous_id"]) == (
        "replaced",
        second,
        first,
    )
    assert replaced["believed"] == [{"from": replaced["at"], "until": None}]
    assert replaced["valid_from"] == "2024-05-01"

    text = run(vault, "timeline", "Ida", "--search", "birch", "--kind", "person", plain=True).out
    for part in ("Replaced “Ida works at Alder”", "Alder -> Birch", "true from 1 May 2024"):
        assert part in text
    assert "not verified" in text
    assert "Exception: on Fridays" in text
    assert "late" not in text


def test_timeline_of_nobody(vault):
    result = run(vault, "timeline", "Nobody")
    assert (result.code, result.json["error"]["code"]) == (1, "not_found")


def test_overview_as_text_and_json(vault):
    made = busy_week(vault)
    found = run(vault, "overview").json
    assert found["days"][-1] == made.today.isoformat()
    assert [found["waiting"][name] for name in ("inbox", "requests", "ending")] == [1, 1, 1]
    assert found["changes"]["corrected"] == {"per_day": [0, 0, 0, 0, 1, 0, 2], "total": 2}
    assert [(one["agent"], one["total"]) for one in found["read_by"]] == [
        ("Scout", 2),
        ("Scribe", 1),
    ]
    assert (found["most_read"][0]["id"], found["most_read"][0]["times_read"]) == (made.ferry, 4)

    lines = [" ".join(line.split()) for line in run(vault, "overview", plain=True).out.splitlines()]
    assert "0 0 0 0 1 0 2 2 Corrected or replaced" in lines
    assert lines[-1].endswith("Scribe: Where is the <i>stapler</i>?")
