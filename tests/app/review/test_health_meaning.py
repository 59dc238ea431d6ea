import pytest

from app.meaning.errors import ModelError
from app.meaning.model import Model
from app.review import screening
from app.review.proposal import EntityRef, Proposal
from app.review.route import Route
from app.review.rules import set_rule
from app.review.trial import try_sentences
from app.vocabulary import Flag, Rule, Setting, Status
from tests.support.commands import run
from tests.support.meaning import with_meaning
from tests.support.service import DirectAgent
from tests.support.vaults import add, import_rows, statements, view

UNLISTED = "His spleen is enlarged"
LISTED = "My sister has diabetes"


def verdicts(vault, *sentences):
    return [one.verdict for one in try_sentences(vault, sentences)]


def test_rules_test_doubts_what_the_words_miss_once_meaning_is_on(vault, tmp_path):
    file = tmp_path / "lines.txt"
    file.write_text(f"{UNLISTED}\nThe roof is slate. The door is green. {UNLISTED}.\n{LISTED}\n")

    def tried():
        results = run(vault, "rules", "test", str(file)).json["results"]
        return [(one["verdict"], "health" in one["categories"]) for one in results]

    assert tried() == [("allow", False), ("allow", False), ("refuse", True)]
    with_meaning(vault)
    assert tried() == [("ask", True), ("ask", True), ("refuse", True)]


def test_talk_of_software_and_figures_of_speech_pass(vault):
    sentences = [
        "The cluster is healthy again after the restart",
        "Dependency upgrades are a pain in the neck",
        "Kill the worker if it stops breathing",
        "The patch cured the flaky test",
        "Our onboarding flow is on life support",
        "The liveness probe runs every ten seconds",
        "Inject the logger through the constructor",
        "Mira is dying to see the new film",
    ]
    by_words = verdicts(vault, *sentences)
    assert verdicts(with_meaning(vault), *sentences) == by_words


def test_meaning_never_refuses_and_follows_the_owners_allow(vault):
    with_meaning(vault)
    set_rule(vault, Rule.OWN_HEALTH, Setting.REFUSE)
    assert verdicts(vault, UNLISTED) == [Setting.ASK]
    set_rule(vault, Rule.OWN_HEALTH, Setting.ALLOW)
    assert verdicts(vault, UNLISTED, LISTED) == [Setting.ALLOW, Setting.REFUSE]


def test_a_doubted_statement_waits_flagged_from_an_agent_and_from_the_owner(vault):
    with_meaning(vault)
    proposed = DirectAgent(vault, "Scout").remember(UNLISTED)["id"]
    for id_ in (proposed, add(vault, "Her vision is blurry in the left eye")):
        memory = view(vault, id_)
        assert (memory.status, memory.sensitive) == (Status.PENDING, True)
        assert Flag.HEALTH in memory.flags
    marked = add(vault, "He lost the feeling in his feet", sensitive=True)
    assert view(vault, marked).status is Status.CURRENT


def test_an_import_is_read_up_to_the_limit_and_by_words_after_it(vault, tmp_path, monkeypatch):
    monkeypatch.setattr(screening, "MOST_IMPORTED", 1)
    texts = [UNLISTED, "Her vision is blurry in the left eye", LISTED]
    import_rows(with_meaning(vault), tmp_path / "rows.jsonl", [{"statement": t} for t in texts])
    assert set(statements(vault, status=Status.PENDING)) == {UNLISTED, LISTED}


def test_an_import_says_how_many_came_after_the_limit(vault, tmp_path, monkeypatch):
    monkeypatch.setattr(screening, "MOST_IMPORTED", 2)
    rows = [{"statement": f"Crate {number} holds walnuts"} for number in range(9)]
    assert import_rows(vault, tmp_path / "off.jsonl", rows[:3]).notes == ()
    with_meaning(vault)
    assert import_rows(vault, tmp_path / "few.jsonl", rows[3:5]).notes == ()

    [note] = import_rows(vault, tmp_path / "many.jsonl", rows[5:]).notes

    assert note.endswith("Checked by their words alone: 2 memories.")


@pytest.mark.parametrize("after_a_good_one", [False, True])
def test_a_failing_model_blocks_no_save(vault, monkeypatch, after_a_good_one):
    def fail(*_):
        raise ModelError("The model could not read a text.")

    with_meaning(vault)
    if after_a_good_one:
        add(vault, "The roof is slate")
        monkeypatch.setattr(Model, "vector", fail)
    else:
        monkeypatch.setattr("app.review.health_meaning.load_model", fail)
    assert view(vault, add(vault, UNLISTED)).status is Status.CURRENT


def test_meaning_does_not_turn_an_agents_request_away(vault):
    memory = add(with_meaning(vault), "The roof is slate")
    arguments = {"id": memory, "action": "edit", "reason": "It changed", "statement": UNLISTED}
    assert DirectAgent(vault, "Scout").call("request_change", **arguments)["status"] == "pending"


def test_the_verdict_is_the_same_with_and_without_the_person(vault):
    add(with_meaning(vault), "Tavrin Oake keeps bees", "Tavrin Oake")
    held = {
        "has been off the bottle for two years": True,
        "wears a CPAP at night": True,
        "does not eat meat or fish": False,
    }
    with vault.read() as tx:
        gate = screening.Gate(tx, Route(agent_id="trial"))
        for name in ("Omar", "Tavrin"):
            for said, expected in held.items():
                for subject in (None, EntityRef(name)):
                    result = gate.check(Proposal(f"{name} {said}", subject=subject))
                    assert bool(getattr(result, "flags", True)) == expected, (name, said, subject)
