from app.agents.service import Service
from app.conversations.filing import set_kept
from app.conversations.searching import search_messages
from app.conversations.views import conversation_ids, conversation_views
from app.exchange.sources import list_sources
from app.review.lapses import mark_seen
from tests.support.talks import card_with, cards, import_talks, talk, texts
from tests.support.vaults import decrypted_bytes, pass_time

RULE = "Always write the harbour reports in metric units."


def after(vault, days):
    pass_time(vault, days=days)
    Service(vault).tidy()


def test_uncited_messages_expire_and_cited_ones_stay(vault):
    import_talks(vault, talk("a", "What a zephyr today!", RULE, "> Noted."))
    import_talks(vault, talk("b", "Tell me about quinces"), name="idle.jsonl")
    after(vault, 29)
    assert len(texts(vault)) == 4

    after(vault, 1)

    assert texts(vault) == {"a:1": RULE}
    [left] = conversation_views(vault, conversation_ids(vault))
    assert (left.expired_messages, left.expires_at) == (2, None)
    assert [one.name for one in list_sources(vault)] == ["talks.jsonl"]
    assert search_messages(vault, "zephyr quinces") == []
    assert not any(word in decrypted_bytes(vault) for word in (b"zephyr", b"quince"))


def test_a_kept_conversation_stays_whole_until_it_is_let_go(vault):
    import_talks(vault, talk("a", "What a zephyr today!"))
    set_kept(vault, conversation_ids(vault), kept=True)
    after(vault, 400)
    assert len(texts(vault)) == 1
    set_kept(vault, conversation_ids(vault), kept=False)
    after(vault, 0)
    assert texts(vault) == {}


def test_each_message_has_its_own_thirty_days(vault):
    import_talks(vault, talk("a", "Early words"))
    after(vault, 20)
    import_talks(vault, talk("a", "Early words", "Later words"))
    after(vault, 15)
    assert texts(vault) == {"a:1": "Later words"}


def test_a_sensitive_card_that_lapses_takes_its_passage_along(vault):
    lines = (
        "Good morning. Remember that I am allergic to macadamias.",
        "> Allergic to macadamias, noted.",
    )
    import_talks(vault, talk("a", *lines))
    mark_seen(vault, [card_with(vault, "macadamias").id])

    after(vault, 8)

    assert cards(vault) == []
    assert texts(vault)["a:0"].startswith("Good morning.")
    assert b"macadamia" not in decrypted_bytes(vault)
