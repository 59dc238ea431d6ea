"""Our recall with meaning, in a copy of the vault. The vectors made here go to the peers too."""

import json
import shutil

import numpy as np

from app.meaning.access import meaning_of
from app.meaning.indexing import catch_up
from app.meaning.switching import turn_on
from app.search.browse import Selection, browse
from app.vault import unlock_vault
from tests.benchmarks.side_by_side.bench import LIMIT, timed
from tests.support.service import DirectAgent
from tests.support.vaults import PASSPHRASE


def embed(bench):
    with unlock_vault(shutil.copytree(bench.vault, _copy(bench)), PASSPHRASE) as vault:
        turn_on(vault, bench.model)
        spent, indexed = timed(catch_up, vault)
        assert indexed.made and not indexed.failed
        bench.record("embedding, for each memory", [spent / indexed.made])
        ids = browse(vault, Selection()).ids
        with vault.read() as tx:
            vectors, memories = meaning_of(tx).of_memories(ids), tx.memories.get(ids)
    np.save(bench.folder / "vectors.npy", np.array([vectors[id_] for id_ in ids], np.float32))
    statements = [memories[id_].statement for id_ in ids]
    (bench.folder / "statements.json").write_text(json.dumps(statements), encoding="utf-8")


def ours(bench):
    """In this process as the peers are, but still with the grant and the access log."""
    questions = [one.question for one in bench.queries()]
    with unlock_vault(_copy(bench), PASSPHRASE) as vault:
        with vault.read() as tx:
            assert meaning_of(tx), "The model is not in use."
        search = _recalling(DirectAgent(vault))
        bench.time_searches("recall with meaning, in process", search, questions)
    bench.record_peak("recall with meaning, in process")
    # Only now, as the MCP client is no part of the memory above.
    from tests.benchmarks.side_by_side.over_mcp import recalling, served

    with served(_copy(bench), "Reader") as (agent, server):
        bench.time_searches("recall with meaning, over MCP", recalling(agent), questions)
        bench.record_peak("serve, with meaning", server.pid)


def _recalling(agent):
    return lambda text: agent.recalled(text, limit=LIMIT)


def _copy(bench):
    return bench.folder / "vault-with-meaning"
