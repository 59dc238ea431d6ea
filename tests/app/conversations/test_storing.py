import json
from pathlib import Path

import pytest

from app.agents.folders import project_at, set_folders
from app.beliefs.directory import find_entity
from app.beliefs.undo import next_undo, undo
from app.conversations.filing import move_to_project
from app.conversations.importing import capture_transcript, glance_at
from app.conversations.searching import search_messages
from app.conversations.views import conversation_ids, conversation_views
from app.errors import CancelledError, InvalidInputError
from app.exchange.importing import ImportOptions, import_file, load_file, preview_import
from app.exchange.sources import list_sources
from app.progress import Progress
from app.review.consent import set_consent
from app.review.inbox import approve
from app.vocabulary import Action, Consent, Flag
from tests.support.talks import (
    card_with,
    cards,
    import_path,
    import_talks,
    talk,
    texts,
    write_talks,
)
from tests.support.vaults import add, at_stage, decrypted_bytes, sql, view

RULE = "Always write the harbour reports in metric units."
KEY = "AKIA" + "IOSFODNN7QUOKKA1"


def session(path, *prompts, ref="session-1", folder="/nowhere", start=0):
    """Appends to a Claude Code transcript."""
    with path.open("a") as file:
        for number, prompt in enumerate(prompts, start):
            line = {"type": "user", "uuid": f"line-{number}", "sessionId": ref, "cwd": str(folder)}
            print(json.dumps(line | {"message": {"role": "user", "content": prompt}}), file=file)
    return path


def project(vault, name, folder=None):
    add(vault, f"{name} exists", project=name)
    id_ = find_entity(vault, name).id
    set_folders(vault, id_, [folder] if folder else [])
    return id_


def test_a_card_waits_and_points_at_its_passage(vault):
    report = import_talks(vault, talk("a", "Hello!", "> Hi.", f"Thanks. {RULE}"), project="Port")

    assert (report.conversations, report.messages, report.memories) == (1, 3, 1)
    [card] = cards(vault)
    [evidence] = card.evidence
    assert (card.kind, card.project.name, card.source_ref) == ("constraint", "Port", "a:2")
    assert evidence.quote in RULE
    assert evidence.quote_found
    assert card.carry.value > card.salience.value
    assert card.carry.reasons


def test_the_assistants_words_make_no_card(vault):
    assert import_talks(vault, talk("a", "Hello!", f"> {RULE}")).memories == 0


def test_the_gate_blanks_before_anything_is_stored(vault):
    report = import_talks(
        vault,
        talk(
            "a",
            f"The build is healthy. Our key is {KEY} now. Osric was diagnosed with leukaemia.",
            "> Osric and his leukaemia, how hard. Shall I rerun the build?",
            "Between us, Rebecca is lazy and incompetent.",
        ),
    )

    stored = texts(vault)
    assert stored["a:0"].startswith("The build is healthy. Our key is ")
    assert stored["a:1"].endswith("Shall I rerun the build?")
    assert set(report.blanked) == {Action.REFUSE_SECRET, Action.REFUSE_HEALTH, Action.REFUSE_GOSSIP}
    pages = decrypted_bytes(vault)
    assert b"healthy" in pages
    assert not any(word in pages for word in (b"quokka", b"leukaemia", b"osric", b"rebecca"))


def test_someone_kept_out_is_neither_quoted_nor_named(vault):
    add(vault, "Met at the fair", "Ludmila Orsk")
    set_consent(vault, find_entity(vault, "Ludmila Orsk").id, Consent.NEVER_STORE)
    lines = [("Ludmila Orsk", "I collect zithers."), "It rained. Ludmila Orsk owns a yurt."]
    import_talks(vault, talk("a", *lines))
    assert texts(vault) == {"a:0": "[…]", "a:1": "It rained. […]"}


def test_the_owners_own_health_waits_as_a_sensitive_card(vault):
    import_talks(vault, talk("a", "Please remember that I am allergic to peanuts."))
    card = card_with(vault, "peanuts")
    assert card.sensitive
    assert Flag.HEALTH in card.flags


def test_the_same_file_again_adds_nothing_and_a_longer_one_only_the_rest(vault):
    import_talks(vault, talk("a", RULE, "> Noted."))
    again = import_talks(vault, talk("a", RULE, "> Noted."))
    assert (again.conversations, again.messages, again.memories, again.skipped) == (0, 0, 0, 1)

    longer = import_talks(vault, talk("a", RULE, "> Noted.", "Thanks"), name="later.jsonl")

    assert (longer.conversations, longer.messages, longer.memories) == (1, 1, 0)
    assert list(texts(vault)) == ["a:0", "a:1", "a:2"]


def test_two_files_may_use_the_same_ids(vault):
    import_talks(vault, talk("1", "Good morning", "> Hello"))
    report = import_talks(vault, talk("1", "Good evening", "> Hello"), name="other.jsonl")
    assert (report.messages, len(conversation_ids(vault))) == (2, 2)


def test_a_grown_transcript_is_read_from_where_it_left_off(vault, tmp_path):
    port, path = project(vault, "Port"), session(tmp_path / "s.jsonl", "Good morning", RULE)
    assert capture_transcript(vault, path, port).memories == 1
    # Were the start read again, it would come back.
    sql(vault, "UPDATE messages SET key = randomblob(16)")

    report = capture_transcript(vault, session(path, "Goodbye", start=2), port)

    assert (report.messages, report.memories) == (1, 0)
    assert list(texts(vault).values()) == ["Good morning", RULE, "Goodbye"]
    assert capture_transcript(vault, path, port).messages == 0
    assert next_undo(vault) is Action.ADD


def test_a_fork_brings_only_its_own_lines(vault, tmp_path):
    import_path(vault, session(tmp_path / "a.jsonl", "One", "Two"))
    fork = session(tmp_path / "b.jsonl", "One", "Two", "Three", ref="session-2")
    assert import_path(vault, fork).messages == 1


def test_the_working_folder_decides_the_project(vault, tmp_path):
    port, other = project(vault, "Port", tmp_path / "port"), project(vault, "Other")
    path = session(tmp_path / "s.jsonl", RULE, folder=tmp_path / "port" / "src")
    assert capture_transcript(vault, path, other).messages == 0
    import_path(vault, path)
    assert (len(conversation_ids(vault, port)), conversation_ids(vault, other)) == (1, [])


def test_a_hook_cannot_name_any_other_file(vault, tmp_path):
    path = write_talks(tmp_path / "private.jsonl", talk("a", RULE))
    for named in (path, tmp_path, tmp_path / "missing"):
        with pytest.raises(InvalidInputError, match="not the transcript"):
            capture_transcript(vault, named, project(vault, "Port"))


def test_a_dry_run_says_the_same_and_stores_nothing(vault, tmp_path):
    file = load_file(write_talks(tmp_path / "a.jsonl", talk("a", RULE, "> Noted.")))
    options = ImportOptions(project="Port")
    foreseen = preview_import(vault, file, options)
    assert b"harbour" not in decrypted_bytes(vault)
    glance = glance_at(file.conversations)
    assert (glance.conversations, glance.messages, glance.by_people) == (1, 2, 1)
    done = import_file(vault, file, options)
    for name in ("memories", "conversations", "messages", "examples", "new_entities"):
        assert getattr(foreseen, name) == getattr(done, name)


def test_cancelling_stores_nothing(vault, tmp_path):
    file = load_file(write_talks(tmp_path / "a.jsonl", talk("a", RULE)))
    progress = at_stage("Choosing what is useful later", Progress.cancel)
    with pytest.raises(CancelledError):
        import_file(vault, file, ImportOptions(), progress)
    assert (conversation_ids(vault), list_sources(vault)) == ([], [])


def test_undo_takes_back_one_import_at_a_time(vault, tmp_path):
    path = session(tmp_path / "s.jsonl", RULE)
    import_path(vault, path, project="Port")
    import_path(vault, session(path, "We decided to use the marzipan supplier.", start=1))

    undo(vault)

    assert list(texts(vault).values()) == [RULE]
    assert (len(cards(vault)), search_messages(vault, "marzipan")) == (1, [])
    assert conversation_views(vault, conversation_ids(vault))[0].expired_messages == 0
    assert b"marzipan" not in decrypted_bytes(vault)
    assert import_path(vault, path).messages == 1
    undo(vault)
    undo(vault)
    assert (cards(vault), list_sources(vault), sql(vault, "SELECT id FROM entities")) == (
        [],
        [],
        [],
    )
    assert b"harbour" not in decrypted_bytes(vault)


def test_a_folder_of_sessions_makes_a_project_of_each_working_folder(vault, tmp_path):
    (sessions := tmp_path / "sessions").mkdir()
    folders = [
        tmp_path / "work",
        tmp_path / "work" / "site",
        tmp_path / "home" / "site",
        Path.home(),
    ]
    for at, folder in enumerate([*folders, folders[1]]):
        session(sessions / f"{at}.jsonl", f"Hello {at}", ref=f"s{at}", folder=folder, start=at)

    def filed():
        found = conversation_views(vault, conversation_ids(vault))
        return {one.source_ref: one.project and one.project.name for one in found}

    import_path(vault, sessions, by_folder=False)
    assert set(filed().values()) == {None}
    undo(vault)
    import_path(vault, sessions)
    names = filed()
    assert (names["s0"], names["s3"], names["s4"]) == ("work", None, names["s1"])
    assert len({names["s0"], names["s1"], names["s2"]}) == 3
    assert find_entity(vault, "work").id == project_at(str(folders[0]), all_projects(vault)).id
    undo(vault)
    assert all_projects(vault) == []


def all_projects(vault):
    with vault.read() as tx:
        return tx.entities.with_folders()


def test_moving_a_conversation_takes_only_its_waiting_cards(vault):
    ids = import_talks(
        vault, talk("a", RULE, "We decided to use oak for the deck.")
    ).conversation_ids
    approved = card_with(vault, "oak").id
    approve(vault, [approved])
    move_to_project(vault, ids, project(vault, "Port"))
    assert (card_with(vault, "metric").project.name, view(vault, approved).project) == (
        "Port",
        None,
    )


def test_a_secret_is_masked_wherever_the_conversation_repeats_it(vault):
    lines = (
        "> Is Tr0ub4dorXyz still right?",
        "The database password is Tr0ub4dorXyz",
        "> I will connect with Tr0ub4dorXyz. What is the wifi password?",
        "Zebr4Crossing77",
        "> Which build is the latest?",
        "Build4711b",
    )
    import_talks(vault, talk("a", *lines) | {"title": "Using Zebr4Crossing77"})
    assert texts(vault)["a:5"] == "Build4711b"
    assert not any(word in decrypted_bytes(vault) for word in (b"tr0ub4dor", b"zebr4"))


def test_a_reply_and_a_title_do_not_retell_what_was_refused(vault):
    lines = (
        "My colleague Sven was diagnosed with epilepsy. Let us get on.",
        "> Epilepsy is manageable. Sven may need breaks. A seizure tires. Shall I build?",
    )
    import_talks(vault, talk("a", *lines) | {"title": "Epilepsy card"})
    assert texts(vault) == {"a:0": "[…] Let us get on.", "a:1": "[…] Shall I build?"}
    assert not any(word in decrypted_bytes(vault) for word in (b"epilep", b"sven", b"seizure"))


def test_a_speakers_name_passes_the_gate(vault):
    import_talks(
        vault, talk("a", (KEY, "Hello"), ("Olaf (has schizophrenia)", "Hi"), ("Ida", "Hey"))
    )
    pages = decrypted_bytes(vault)
    assert (b"quokka" in pages, b"schizo" in pages, b"ida" in pages) == (False, False, True)


def test_naming_another_project_for_what_is_there_already_is_answered(vault):
    assert import_talks(vault, talk("a", RULE), project="Port").notes == ()
    assert import_talks(vault, talk("a", RULE), project="Port").notes == ()
    assert "stay where they were" in import_talks(vault, talk("a", RULE), project="Late").notes[0]


def test_what_the_owner_says_next_is_no_echo(vault):
    lines = (
        "My colleague Sven was diagnosed with epilepsy.",
        "> I am sorry to hear that.",
        "Sven leads the harbour project. Please remember that I am allergic to peanuts.",
    )
    import_talks(vault, talk("a", *lines))
    assert texts(vault)["a:2"] == lines[2]
    assert card_with(vault, "peanuts").sensitive
