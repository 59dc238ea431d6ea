"""Short ways to fill a vault and to look into it."""

import json
import subprocess
import sys
from dataclasses import replace
from datetime import datetime, timedelta

from app.beliefs.directory import entity_page, find_entity
from app.beliefs.editing import add_memory, edit_memory
from app.beliefs.views import memory_views
from app.exchange.importing import ImportOptions, import_file, load_file
from app.progress import Progress
from app.review.proposal import EntityRef, Proposal
from app.search.browse import Selection, browse

PASSPHRASE = "lantern over quiet water"
# A Friday, five weeks before 29 November.
DEMO_NOW = datetime(2030, 10, 25, 11, 3).astimezone()

# Shares no code with the product's verifier. It runs apart to leave the tests' file locks alone.
_DECRYPT = """
import sys, pathlib
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
key, path = bytes.fromhex(sys.stdin.read()), pathlib.Path(sys.argv[1])
log = pathlib.Path(f"{path}-wal")
data, frames = path.read_bytes(), log.read_bytes() if log.exists() else b""
pages = [data[at : at + 4096] for at in range(0, len(data), 4096)]
pages += [frames[at + 24 : at + 4120] for at in range(32, len(frames), 4120)]
for page in pages:
    for start in (0, 16) if page[:16] == data[:16] else (0,):
        cipher = Cipher(algorithms.AES(key), modes.CBC(page[4016:4032]))
        sys.stdout.buffer.write(cipher.decryptor().update(page[start:4016]))
"""


def decrypted_bytes(vault):
    """Every page of the database and its log, with ASCII letters in lower case."""
    return subprocess.run(
        [sys.executable, "-c", _DECRYPT, vault.folder.database],
        input=vault.keys.database.hex().encode(),
        capture_output=True,
        check=True,
    ).stdout.lower()


def add(vault, statement, person=None, *, review=False, **fields):
    """Returns the id."""
    proposal = Proposal(statement, subject=person and EntityRef(person), **fields)
    return add_memory(vault, proposal, review=review).memory_ids[0]


def view(vault, memory_id):
    [found] = memory_views(vault, [memory_id])
    return found


def edit(vault, memory_id, **fields):
    return edit_memory(vault, memory_id, replace(view(vault, memory_id).as_proposal(), **fields))


def summary(vault, name):
    return entity_page(vault, find_entity(vault, name).id).summary


def statements(vault, text="", **selection):
    ids = browse(vault, Selection(text=text, **selection)).ids
    return [memory.statement for memory in memory_views(vault, ids)]


def import_rows(vault, path, rows, **options):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return import_file(vault, load_file(path), ImportOptions(**options))


def sql(vault, statement, *parameters):
    """Runs one statement behind the product's back, and returns its rows."""
    with vault.write() as tx:
        result = tx.connection.exec_driver_sql(statement, parameters)
        return [tuple(row) for row in result] if result.returns_rows else []


def pass_time(vault, **duration):
    clock = vault.clock
    vault.clock = lambda: clock() + timedelta(**duration)


def at_stage(wanted, action):
    """Progress that calls action(progress) once, when the stage is first reached."""
    waiting = [action]
    progress = Progress(lambda stage, *_: stage == wanted and waiting and waiting.pop()(progress))
    return progress
