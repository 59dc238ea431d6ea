import shutil

from hypothesis import given, settings
from hypothesis import strategies as st

from app.agents.service import Service
from app.beliefs.directory import find_entity
from app.beliefs.editing import add_memory
from app.conversations.reading import draft_from
from app.conversations.searching import search_messages
from app.conversations.views import conversation_ids, conversation_views
from app.exchange.sources import list_sources
from app.forgetting.erase import forget
from app.forgetting.preview import preview
from app.forgetting.target import Target
from app.forgetting.verify import Place, find_phrase
from app.vault import unlock_vault
from tests.support.service import DirectAgent
from tests.support.talks import card_with, cards, import_talks, messages, talk, texts
from tests.support.vaults import PASSPHRASE, add, decrypted_bytes, pass_time, sql, view

HERON = "Never disturb the heron that nests by the sluice."
TALK = talk(
    "a", f"Good morning. {HERON}", "> Fine, I will not disturb the sluice heron. Anything else?"
)


def forget_card(vault, word):
    return forget(vault, Target((card_with(vault, word).id,)))


def test_the_passage_its_echo_and_the_title_are_blanked(vault):
    import_talks(vault, TALK | {"title": "Heron trouble"}, talk("b", "Who disturbs whom?"))
    receipt = forget_card(vault, "heron")

    assert receipt.verified
    assert texts(vault) == {
        "a:0": "Good morning. […]",
        "a:1": "[…] Anything else?",
        "b:0": "Who disturbs whom?",
    }
    assert [one.message.ref for one in search_messages(vault, "heron disturb")] == ["b:0"]
    assert not any(word in decrypted_bytes(vault) for word in (b"heron", b"sluic"))


def test_a_memory_that_cites_no_message_is_cut_where_it_is_retold(vault):
    id_ = add(vault, "Ida hides the spare key in the boathouse")
    said = (
        "> Right. So Ida's spare keys are in that boathouse? Bo hides nothing. The boathouse leaks."
    )
    import_talks(vault, talk("a", "Hello", said))
    assert forget(vault, Target((id_,))).verified
    assert texts(vault)["a:1"] == "Right. […] Bo hides nothing. The boathouse leaks."


def test_the_passage_of_a_memory_that_stays_is_no_retelling(vault):
    old = add(vault, "The launch is on 15 November")
    import_talks(vault, talk("a", "We decided to move the launch from 15 November to 29 November."))
    before = texts(vault)
    assert len(cards(vault)) == 1
    assert forget(vault, Target((old,))).verified
    assert texts(vault) == before


def test_a_short_echo_goes_too_and_the_receipt_counts_the_words_that_stay(vault):
    lines = (
        "We decided to acquire Halvorsen Shipping for 4.2 million.",
        "> Understood. At 4.2 million, then. Anything else?",
        "No thanks",
        "> Good luck with Halvorsen. One in a million!",
    )
    import_talks(vault, talk("a", *lines))
    receipt = forget_card(vault, "Halvorsen")
    assert receipt.verified
    assert texts(vault)["a:1"] == "Understood. […], then. Anything else?"
    assert texts(vault)["a:3"] == "[…]. One in a million!"
    assert "Single words of it also occur in 1 stored message, and stay." in receipt.beyond_reach
    assert b"halvorsen" not in decrypted_bytes(vault)


def test_what_two_conversations_said_outlasts_one_of_them(vault):
    report = import_talks(vault, talk("a", HERON, date="2030-01-01"), talk("b", HERON))
    assert forget(vault, Target(conversation_ids=report.conversation_ids[1:])).verified
    assert (texts(vault), len(cards(vault))) == ({"a:0": HERON}, 1)
    assert forget(vault, Target(conversation_ids=report.conversation_ids[:1])).memories == 1


def test_it_stays_out_of_this_and_any_later_conversation(vault):
    import_talks(vault, TALK)
    forget_card(vault, "heron")
    assert import_talks(vault, TALK).messages == 0
    pass_time(vault, days=31)
    Service(vault).tidy()

    import_talks(vault, TALK, talk("b", f"As I said. {HERON}"))

    assert (texts(vault), cards(vault)) == ({"b:0": "As I said. […]"}, [])
    assert import_talks(vault, TALK, bring_back=True).memories == 1


def test_a_conversation_goes_with_its_own_memories_only(vault):
    known = add(vault, "Always write the harbour reports in metric units")
    other = talk("b", "We must always inspect the ropes before a voyage.")
    rule = {
        "id": "a:2",
        "role": "user",
        "content": "Always write the harbour reports in metric units.",
    }
    whole = TALK | {"date": "2099-01-01", "messages": [*TALK["messages"], rule]}
    first, _ = import_talks(vault, whole, other).conversation_ids
    assert len(view(vault, known).evidence) == 2
    target = Target(conversation_ids=(first,))
    assert {line.what: line.count for line in preview(vault, target).erased}["Messages"] == 3

    receipt = forget(vault, target)

    assert (receipt.verified, receipt.what) == (True, "1 memory and 1 conversation")
    assert (list(texts(vault)), len(cards(vault))) == (["b:0"], 1)
    assert len(view(vault, known).evidence) == 1
    assert b"heron" not in decrypted_bytes(vault)
    again = import_talks(vault, whole, other)
    assert (again.messages, again.forgotten) == (0, 1)


def test_a_project_takes_its_conversations_and_their_files_record(vault):
    import_talks(vault, talk("a", "Tell me about quinces"), project="Orchard")
    receipt = forget(vault, Target(entity_ids=(find_entity(vault, "Orchard").id,)))
    assert (receipt.verified, texts(vault), list_sources(vault)) == (True, {}, [])
    assert b"quince" not in decrypted_bytes(vault)


def test_a_project_stays_while_another_files_conversations_are_in_it(vault):
    first = import_talks(vault, talk("a", "Tell me about quinces"), project="Orchard")
    import_talks(vault, talk("b", "And medlars?"), name="b.jsonl", project="Orchard")
    assert forget(vault, Target(source_ids=(first.source_id,))).verified
    [left] = conversation_views(vault, conversation_ids(vault))
    assert (left.title, left.project.name) == ("And medlars?", "Orchard")


def test_a_person_goes_with_all_that_they_wrote(vault):
    add(vault, "Met at the fair", "Ludmila")
    import_talks(vault, talk("a", ("Ludmila", "Zithers, mostly."), ("Bo", "Thanks Ludmila, bye")))
    assert forget(vault, Target(entity_ids=(find_entity(vault, "Ludmila").id,))).verified
    assert texts(vault) == {"a:0": "[…]", "a:1": "Thanks […], bye"}
    assert not any(word in decrypted_bytes(vault) for word in (b"zither", b"ludmila"))


def test_the_receipt_names_an_agent_that_searched(vault):
    import_talks(vault, TALK)
    agent = DirectAgent(vault, "Scout", personal=True, conversations=True)
    assert agent.call("search_conversations", query="sluice")["messages"]
    receipt = forget_card(vault, "heron")
    assert receipt.beyond_reach[0].startswith("Scout searched your conversations")
    assert agent.call("search_conversations", query="nests")["messages"] == []
    assert b"sluice" not in decrypted_bytes(vault)


def test_the_preview_names_a_language_model_that_read_the_conversation(vault):
    [id_] = import_talks(vault, TALK).conversation_ids
    target = Target((card_with(vault, "heron").id,))
    assert "language model" not in " ".join(preview(vault, target).beyond_reach)
    with vault.write() as tx:
        tx.language_models.note_seen({id_: 2})
    assert "language model" in " ".join(preview(vault, target).beyond_reach)


def test_a_leftover_in_the_index_of_messages_is_seen(vault, monkeypatch):
    import_talks(vault, TALK)
    assert Place.QUOTES in {
        one.place for one in find_phrase(vault, "Good morning").checks if one.after
    }
    monkeypatch.setattr("app.forgetting.erasing_rows.reindex_messages", lambda *_: None)
    receipt = forget_card(vault, "heron")
    assert receipt.status == "failed"
    assert Place.INDEX_TERMS in {one.place for one in receipt.checks if one.after}


def test_an_older_database_loses_the_conversation_again(vault, tmp_path):
    ids = import_talks(vault, talk("a", "Tell me about quinces"), talk("b", "Hi")).conversation_ids
    folder = vault.folder
    vault.close()
    older = shutil.copy(folder.database, tmp_path / "older.db")
    with unlock_vault(folder.path, PASSPHRASE) as opened:
        forget(opened, Target(conversation_ids=ids[:1]))
    shutil.copy(older, folder.database)
    with unlock_vault(folder.path, PASSPHRASE) as opened:
        assert texts(opened) == {"b:0": "Hi"}


WORDS = st.sampled_from(
    ["hoped", "hoping", "hope", "quay", "quays", "4471", "łódź", "用户", "never", "the", "and", "."]
)


@settings(max_examples=8)
@given(st.lists(st.lists(WORDS, min_size=3, max_size=9), min_size=2, max_size=5))
def test_forgetting_any_passage_is_verified_and_leaves_the_index_true(open_new_vault, lines):
    vault = open_new_vault()
    import_talks(vault, talk("a", *(" ".join(["xylophone", *line]) for line in lines)))
    [id_] = add_memory(vault, draft_from(vault, messages(vault)["a:0"].id)).memory_ids

    assert forget(vault, Target((id_,))).verified

    still = {ref for ref, text in texts(vault).items() if "xylophone" in text}
    assert "a:0" not in still
    assert {one.message.ref for one in search_messages(vault, "xylophone")} == still
    assert sql(vault, "SELECT count(*) FROM message_search") == [(len(lines),)]
