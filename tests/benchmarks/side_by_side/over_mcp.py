"""Memlens and the reference server, each over stdio from the same client, with the same texts."""

import itertools
import json
from contextlib import contextmanager

from app.agents.registry import Access, add_agent
from app.vault import unlock_vault
from tests.benchmarks.realistic import further_rows
from tests.benchmarks.side_by_side.bench import CALLS, LIMIT, WARM_UP
from tests.benchmarks.side_by_side.peers import reference_command
from tests.support.agents import client_of, connected, serving
from tests.support.vaults import PASSPHRASE

_PER_ENTITY = {1: "one per entity", 20: "twenty per entity"}
_PROPOSED = ("statement", "person", "project", "kind", "attribute", "value", "exception")


def recall(bench):
    queries = bench.queries()
    with served(bench.vault, "Reader") as (agent, server):
        search = recalling(agent)
        bench.time_searches("recall by keywords", search, [one.keywords for one in queries])
        bench.time_searches("recall by a question", search, [one.question for one in queries])
        bench.record_peak("serve", server.pid)
        bench.record_peak_of_child("memlens mcp", "mcp")


def remember(bench):
    with served(bench.vault, "Writer") as (agent, server):
        replies = bench.time_calls(
            "remember", lambda row: agent.call("remember", **as_proposed(row)), _news(bench)
        )
        bench.record_peak("serve, remembering", server.pid)
    statuses = [reply["status"] for reply in replies]
    assert statuses.count("pending") >= 0.9 * len(statuses), f"Too few were stored: {statuses}"


def reference_search(bench):
    for per_entity, shape in _PER_ENTITY.items():
        with _reference(bench, per_entity) as client:
            bench.time_searches(
                f"reference search, {shape}",
                lambda text: client.call("search_nodes", query=text)["entities"],
                [one.keywords for one in bench.queries()],
            )
            bench.record_peak_of_child(f"reference, {shape}", reference_command(bench.peers)[-1])


def reference_add(bench):
    news = [_entity(f"news-{number}", [row]) for number, row in enumerate(_news(bench))]
    with _reference(bench, 1) as client:
        replies = bench.time_calls(
            "reference add", lambda one: client.call("create_entities", entities=[one]), news
        )
    assert all(reply["entities"] for reply in replies)


@contextmanager
def served(folder, name):
    """An agent that may read everything, and the process of `memlens serve`."""
    with unlock_vault(folder, PASSPHRASE) as vault:
        token = add_agent(vault, name, Access(all_projects=True, personal=True)).token
    with serving(folder) as server, connected(folder, token) as agent:
        yield agent, server


def recalling(agent):
    return lambda text: agent.call("recall", query=text, limit=LIMIT)["memories"]


def as_proposed(row):
    return {name: row[name] for name in _PROPOSED if name in row}


def _news(bench):
    return further_rows(WARM_UP + CALLS, bench.size, "remember")


def _reference(bench, per_entity):
    """Its file is written as it would write it."""
    path, rows = bench.folder / "reference.jsonl", bench.rows()
    with path.open("w", encoding="utf-8") as stream:
        while some := list(itertools.islice(rows, per_entity)):
            entity = {"type": "entity", **_entity(some[0]["source_ref"], some)}
            stream.write(json.dumps(entity, separators=(",", ":")) + "\n")
    return client_of(reference_command(bench.peers), {"MEMORY_FILE_PATH": str(path)}, bench.folder)


def _entity(name, rows):
    statements = [row["statement"] for row in rows]
    return {"name": name, "entityType": rows[0]["kind"], "observations": statements}
