from datetime import date

from tests.support.commands import run
from tests.support.vaults import add


def answer(vault, *arguments):
    result = run(vault, "recall", *arguments)
    assert result.code == 0
    return result.json["outcome"], {memory["id"] for memory in result.json["memories"]}


def test_every_outcome_is_a_success(vault):
    question = "What is the launch date of Cedar?"
    about = {"project": "Cedar", "attribute": "launch date"}
    assert answer(vault, question) == ("not_found", set())
    may = add(vault, "Cedar launches on 4 May", value="4 May", **about)
    assert answer(vault, question) == ("confirmed", {may})
    june = add(vault, "Cedar launches on 9 June", value="9 June", **about)
    assert answer(vault, question) == ("conflict", {may, june})
    assert [one["id"] for one in run(vault, "show", may).json["rivals"]] == [june]
    assert run(vault, "recall", question, plain=True).out.startswith("Conflict. ")


def test_the_options_narrow_the_question(vault):
    mira = add(vault, "Mira rows on Sundays", "Mira", project="Cedar", said_at=date(2024, 1, 1))
    ola = add(vault, "Ola rows on Fridays", "Ola", project="Birch", said_at=date(2025, 1, 1))
    assert answer(vault, "rows")[1] == {mira, ola}
    assert answer(vault, "rows", "--project", "Birch")[1] == {ola}
    assert answer(vault, "rows", "--person", "Mira")[1] == {mira}
    assert answer(vault, "rows", "--as-of", "2024-06-01")[1] == {mira}
    assert len(answer(vault, "rows", "--limit", "1")[1]) == 1


def test_an_empty_question_is_refused(vault):
    assert run(vault, "recall", " ").json["error"]["code"] == "invalid_input"
