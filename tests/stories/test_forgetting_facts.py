"""Forgetting one fact, through the command line."""

import subprocess
import sys

from tests.support.commands import run
from tests.support.service import DirectAgent
from tests.support.vaults import decrypted_bytes, sql


def added(vault, *arguments):
    return run(vault, "add", *arguments).json["id"]


def test_a_summary_loses_the_forgotten_fact_and_keeps_the_other(vault):
    bees = added(vault, "Ida keeps bees on the roof", "--person", "Ida")
    added(vault, "Ida plays the oboe", "--person", "Ida")
    assert "bees" in run(vault, "entity", "show", "Ida").json["summary"]

    receipt = run(vault, "forget", bees, "--yes").json

    assert run(vault, "entity", "show", "Ida").json["summary"] == "Ida plays the oboe."
    [summaries] = [check for check in receipt["checks"] if check["place"] == "summaries"]
    assert (receipt["verified"], summaries["before"], summaries["after"]) == (True, 1, 0)


def test_one_message_gave_two_memories_and_one_is_edited_and_forgotten(vault):
    message = "My spare key is under the begonia and I cycle to work on Fridays."
    said = ("--person", "Tomas", "--quote", message, "--source-ref", "chat-7")
    key = added(vault, "Tomas hides a spare key under the begonia", *said)
    cycling = added(vault, "Tomas cycles to work on Fridays", *said)
    run(vault, "edit", key, "--statement", "Tomas hides a spare key under the gnome")
    agent = DirectAgent(vault)
    for query in ("what is under the begonia?", "who cycles to work?"):
        agent.recalled(query, limit=1)

    assert run(vault, "forget", key, "--yes").json["verified"]

    [evidence] = run(vault, "show", cycling).json["evidence"]
    assert evidence["quote"] == "[…] and I cycle to work on Fridays."
    assert sql(vault, "SELECT query FROM reads WHERE query NOT NULL") == [("who cycles to work?",)]
    assert run(vault, "undo").code == 1
    assert [one["id"] for one in run(vault, "list", "--status", "all").json["memories"]] == [
        cycling
    ]
    pages = decrypted_bytes(vault)
    assert not any(word in pages for word in (b"begonia", b"gnome", b"spare"))


READER = """
import sys
from sqlcipher3 import dbapi2
connection = dbapi2.connect(sys.argv[1], isolation_level=None)
connection.execute(f"PRAGMA key = \\"x'{input()}'\\"")
connection.execute("BEGIN")
print(connection.execute("SELECT count(*) FROM memories").fetchone()[0], flush=True)
sys.stdin.read()
"""


def test_a_reader_holds_the_log_open_and_the_receipt_completes_later(vault):
    memory = added(vault, "The marmalade recipe is in the harpsichord")
    command = [sys.executable, "-c", READER, vault.folder.database]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as reader:
        print(run(vault, "database-key").json["key"], file=reader.stdin, flush=True)
        assert reader.stdout.readline() == "1\n"

        result = run(vault, "forget", memory, "--yes")

        assert (result.code, result.json["status"]) == (1, "incomplete")
        assert "Another program is reading" in result.json["reason"]
        assert b"harpsichord" in decrypted_bytes(vault)

    later = run(vault, "verify", result.json["id"])
    assert (later.code, later.json["verified"]) == (0, True)
    assert [one["status"] for one in run(vault, "receipts").json["receipts"]] == ["verified"]
    assert b"harpsichord" not in decrypted_bytes(vault)
