"""The model fails for two of six facts: all are saved and found by keyword, and two are retried."""

from app.agents.link.host import Host
from app.agents.registry import Access, add_agent
from app.review.promotion import add_promotion_rule
from tests.support.agents import connected, serving
from tests.support.hosts import eventually
from tests.support.meaning import fail_on, stored_vectors, waiting, with_meaning, working
from tests.support.vaults import add

FACTS = {
    "summaries": "Prefers brief executive summaries",
    "bicycle": "Always commutes by bicycle",
    "Postgres": "Uses Postgres for all order data",
    "cello": "Plays the cello in an orchestra",
    "Lisbon": "Lives in Lisbon",
    "invoices": "Always sends invoices as PDF",
}


def test_nothing_is_lost_and_the_two_are_tried_again(vault, monkeypatch):
    added = add_agent(with_meaning(vault), "Scout", Access(personal=True))
    add_promotion_rule(vault, added.id)
    failing = fail_on(monkeypatch, "summaries", "cello")
    host = Host(vault, lambda: None)
    host.start()
    try:
        with working(vault), connected(vault, added.token) as agent:

            def recalled(query):
                return [one["statement"] for one in agent.call("recall", query=query)["memories"]]

            for fact in FACTS.values():
                reply = agent.call("remember", statement=fact, source_type="explicit")
                assert reply["status"] == "saved", reply
            for word, fact in FACTS.items():
                assert fact in recalled(word)
            assert (stored_vectors(vault), waiting(vault)) == (4, (2, 2))
            assert FACTS["summaries"] not in recalled("keep reports short")

            failing.clear()

            eventually(lambda: stored_vectors(vault) == 6)
            assert FACTS["summaries"] in recalled("keep reports short")
    finally:
        host.stop()


def test_a_server_reads_what_waits_without_being_asked(vault):
    add(with_meaning(vault), FACTS["cello"])
    with serving(vault) as server:
        eventually(lambda: stored_vectors(vault))
    assert server.returncode == 0
