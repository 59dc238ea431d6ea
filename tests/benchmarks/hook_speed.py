"""How long the installed hooks take, and how long reading a long session holds up a brief."""

import os
import random
import statistics
import tempfile
import time
from pathlib import Path

from app.agents.capture.unclaimed import claim_folder
from app.agents.connecting import connect, plan_connection
from app.agents.link.host import Host
from app.vault import create_vault
from app.vocabulary import Client
from tests.support.hooks import Transcript, fire, stored_messages
from tests.support.vaults import PASSPHRASE

ROUNDS = 500
WORDS = ("the", "cart", "test", "order", "fails", "when", "price", "is", "empty", "check", "it")


def seconds(session, event):
    began = time.monotonic()
    fire(session, event)
    return time.monotonic() - began


def report(step, session, event):
    print(f"{step}: {statistics.median(seconds(session, event) for _ in range(9)):.2f} s")


def measure(home):
    vault, _ = create_vault(home / "vault", PASSPHRASE)
    connect(vault, plan_connection(vault, Client.CLAUDE_CODE))
    session, chance = Transcript(home, home / "shop"), random.Random(1)
    claim_folder(vault, session.folder)
    report("Session end", session, "SessionEnd")
    report("Session start, locked", session, "SessionStart")
    host = Host(vault, lambda: None)
    host.start()
    report("Session start, served", session, "SessionStart")

    session = Transcript(home, session.folder, "long")
    for _ in range(ROUNDS):
        session.person(" ".join(chance.choices(WORDS, k=25)))
        session.tool("Read", {}, " ".join(chance.choices(WORDS, k=4_000)))
        session.agent(" ".join(chance.choices(WORDS, k=150)))
    began, waits = time.monotonic(), [seconds(session, "SessionEnd")]
    while not stored_messages(vault) and time.monotonic() - began < 300:
        waits.append(seconds(session, "SessionStart"))
    size = session.path.stat().st_size / 1e6
    print(
        f"{2 * ROUNDS:,} messages in {size:.0f} MB: stored after {time.monotonic() - began:.1f} s"
    )
    print(f"Slowest hook meanwhile: {max(waits):.2f} s")
    host.stop()
    vault.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("CLAUDE_CONFIG_DIR", None)
        os.environ["HOME"] = os.environ["USERPROFILE"] = folder
        measure(Path(folder).resolve())
