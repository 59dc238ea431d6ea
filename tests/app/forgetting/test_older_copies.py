"""How an older copy differs from the vault. Each case is met in a backup and in a replay."""

import random
from dataclasses import dataclass
from pathlib import Path

from app.beliefs.directory import find_entity
from app.beliefs.entities import add_entity, merge_entities, rename_entity, unmerge_entity
from app.beliefs.undo import undo
from app.conversations.views import conversation_ids
from app.doctor.derived import check_derived
from app.forgetting.erase import forget
from app.forgetting.replay import replay_missed_erasures
from app.forgetting.target import Target
from app.progress import Progress
from app.vocabulary import EntityKind
from store.vault import Vault
from tests.support.forgetting import saying
from tests.support.old_copies import backed_up, counts, forget_named, put_back, saved_elsewhere
from tests.support.service import DirectAgent
from tests.support.talks import import_talks, talk, texts
from tests.support.vaults import add, decrypted_bytes, edit, import_rows, sql, statements

DOOMED = "The marmalade recipe is in the harpsichord"


@dataclass
class Copies:
    vault: Vault
    managed: Path
    elsewhere: Path

    def after(self, receipt, *gone):
        """Yields the cleaned backup and then the replayed one, each as an open vault."""
        assert receipt.verified, receipt.reason
        assert counts(receipt) == (1, 0)
        for path in (self.managed, self.elsewhere):
            with put_back(self.vault, path) as restored:
                if path == self.elsewhere:
                    replayed = replay_missed_erasures(restored, Progress())
                    assert replayed.verified, replayed.reason
                pages = decrypted_bytes(restored)
                assert [word for word in gone if word.encode() in pages] == []
                assert [one for one in check_derived(restored) if one.stray or one.missing] == []
                assert replay_missed_erasures(restored, Progress()) is None
                yield restored


def copied(vault):
    return Copies(vault, backed_up(vault), saved_elsewhere(vault))


def test_under_an_earlier_wording(vault):
    add(vault, "Ida plays the oboe", "Ida")
    memory = add(vault, "The spare key is under the begonia", "Ida")
    copies = copied(vault)
    edit(vault, memory, statement=DOOMED)
    for old in copies.after(forget(vault, Target((memory,))), "begonia"):
        assert statements(old) == ["Ida plays the oboe"]


def test_a_person_under_other_ids_and_another_name(vault, tmp_path):
    rows = [
        {"statement": "Keeps bees", "person": "Zelphine Oakes"},
        {"statement": "Keeps bees", "person": "Bo", "quote": "Like Zelphine Oakes, Bo keeps bees"},
    ]
    import_rows(vault, tmp_path / "a.jsonl", [*rows, {**rows[0], "statement": "Has a narrowboat"}])
    copies = copied(vault)
    undo(vault)
    import_rows(vault, tmp_path / "a.jsonl", rows)
    rename_entity(vault, find_entity(vault, "Zelphine Oakes").id, "Zelphine Marsh")
    for old in copies.after(forget_named(vault, "Zelphine Marsh"), "zelphine", "narrowboat"):
        assert sql(old, "SELECT name FROM entities") == [("Bo",)]
        assert sql(old, "SELECT quote FROM evidence") == [("Like […], Bo keeps bees",)]


def test_a_source_under_another_id(vault, tmp_path):
    add(vault, "Ida plays the oboe")
    path, rows = tmp_path / "quillon.jsonl", [{"statement": DOOMED}]
    import_rows(vault, path, [*rows, {"statement": "The narrowboat is green"}])
    copies = copied(vault)
    undo(vault)
    import_rows(vault, path, rows)
    [(source,)] = sql(vault, "SELECT id FROM sources")
    receipt = forget(vault, Target(source_ids=(source,)))
    for old in copies.after(receipt, "quillon", "harpsichord", "narrowboat"):
        assert statements(old) == ["Ida plays the oboe"]


def test_merged_since_and_unmerged_since(vault):
    for name, statement in (("Zelphine", "Keeps bees"), ("Quillon", "Rows"), ("Bo", "Cycles")):
        add(vault, statement, name)
    zelphine, quillon, bo = (find_entity(vault, one).id for one in ("Zelphine", "Quillon", "Bo"))
    merge_entities(vault, bo, zelphine)
    copies = copied(vault)
    unmerge_entity(vault, bo)
    merge_entities(vault, quillon, zelphine)
    for old in copies.after(forget_named(vault, "Zelphine"), "zelphine", "quillon"):
        assert statements(old, "Bo") == statements(old) == ["Cycles"]


def test_mentions_that_were_kept_reworded_or_gone_by_then(vault):
    add(vault, "Keeps bees", "Zelphine")
    add(vault, "Ask Zelphine about the invoice")
    reworded = add(vault, "Zelphine has the van on Fridays")
    add_entity(vault, "Zelphine Bakery", EntityKind.ORGANISATION)
    add(vault, "Zelphine fears wasps")
    copies = copied(vault)
    undo(vault)
    edit(vault, reworded, statement="The van is away on Fridays")
    bakery = find_entity(vault, "Zelphine Bakery").id
    rename_entity(vault, bakery, "Corner Bakery")
    rename_entity(vault, bakery, "Corner Bakery", aliases=())
    for old in copies.after(forget_named(vault, "Zelphine"), "wasps", "bees"):
        assert set(statements(old)) == {
            "Ask Zelphine about the invoice",
            "[…] has the van on Fridays",
        }
        assert sql(old, "SELECT name FROM entities") == [("[…] Bakery",)]


def test_other_facts_that_only_the_copy_has_are_no_alarm_and_stay(vault):
    memory = add(vault, "Tunes the harpsichord QUILL-4471", "Ida")
    others = {"Tunes the harpsichord QUILL-4471": "Bo", "Harpsichords need QUILL-4471": None}
    for statement, person in others.items():
        add(vault, statement, person, quote=statement)
    copies = copied(vault)
    undo(vault)
    undo(vault)
    receipt = forget(vault, Target((memory,)))
    assert any(copies.managed.name in one for one in receipt.beyond_reach)
    for old in copies.after(receipt):
        assert set(statements(old)) == {one for (one,) in sql(old, "SELECT quote FROM evidence")}
        assert set(statements(old)) == others.keys()


def test_the_same_words_in_another_project_and_a_new_password_stay(vault, tmp_path):
    rows = [{"statement": "Reports use metric units", "project": one} for one in ("Cedar", "Elm")]
    rows += [{"statement": "The wifi password is hunter2hunter2!", "project": "Cedar"}]
    rows += [{"statement": "The wifi password is swordfish99x!", "project": "Elm"}]
    import_rows(vault, tmp_path / "a.jsonl", rows, keep_sensitive=True)
    copies = copied(vault)
    for old in copies.after(forget_named(vault, "Cedar"), "hunter2"):
        assert set(statements(old)) == {rows[1]["statement"], rows[3]["statement"]}


def test_messages_checkpoints_and_questions_that_the_vault_no_longer_has(vault):
    agent = DirectAgent(vault)
    agent.call("save_checkpoint", thread="t", state=f"Note that {DOOMED.lower()} for now")
    agent.recalled(f"is it so that {DOOMED}?")
    import_talks(vault, talk("t", f"Good morning. {DOOMED}. See you at noon."))
    copies = copied(vault)
    undo(vault)
    sql(vault, "DELETE FROM checkpoints")
    for old in copies.after(forget(vault, Target((add(vault, DOOMED),))), "harpsichord"):
        assert texts(old)["t:0"].replace("].", "]") == "Good morning. […] See you at noon."
        assert sql(old, "SELECT state FROM checkpoints") == [("Note that […] for now",)]


def test_someone_who_was_only_mentioned_when_the_copy_was_taken(vault):
    import_talks(vault, talk("t", "Lunch with Zelphine?", "> Enjoy it.", ("Zelphine", "Hello all")))
    import_talks(vault, talk("u", "Zelphine again"), name="later.jsonl")
    copies = copied(vault)
    undo(vault)
    add_entity(vault, "Zelphine", EntityKind.PERSON)
    for old in copies.after(forget_named(vault, "Zelphine"), "zelphin"):
        assert sorted(texts(old).values()) == ["Enjoy it.", "Lunch with […]?", "[…]", "[…] again"]


def test_a_conversation_under_another_id(vault):
    talks = talk("t", "The narrowboat is moored at Quillon"), talk("u", "Good morning")
    import_talks(vault, *talks)
    copies = copied(vault)
    undo(vault)
    import_talks(vault, talks[0])
    receipt = forget(vault, Target(conversation_ids=tuple(conversation_ids(vault))))
    for old in copies.after(receipt, "narrowboat"):
        assert list(texts(old).values()) == ["Good morning"]


def test_after_several_erasures_a_copy_reads_as_the_vault_does(vault, tmp_path):
    chance = random.Random(7)
    things = ["".join(chance.choices("bdfglmnprstaeiouжюя", k=9)) for _ in range(30)]
    people = ["Ida", "Zelphine Oakes", "Quillon"]
    rows = [
        {
            "statement": f"Owns a {thing}",
            "person": chance.choice(people),
            "quote": f"{people[at // 2 % 3]} has a {things[at & ~1]}, and a {things[at | 1]} too",
            "source_ref": str(at // 2),
        }
        for at, thing in enumerate(things)
    ]
    import_rows(vault, tmp_path / "a.jsonl", rows)
    copies, gone = copied(vault), chance.sample(things, 2)
    for thing in gone:
        assert forget(vault, saying(vault, thing)).verified
    everything = "SELECT statement, quote FROM memories JOIN evidence ON memory_id = memories.id"
    for old in copies.after(forget_named(vault, "Zelphine Oakes"), "zelphine", *gone):
        assert sorted(sql(old, everything)) == sorted(sql(vault, everything))
