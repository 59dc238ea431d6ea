"""Reads a vault's databases as an outsider would. It imports nothing of Memlens.

    python -I scanner.py < request.json

The request is {key, files, needles}. For each file the answer has the needles that occur in its
decrypted bytes, every row of every table, and the terms of the search indexes.
"""

import hashlib
import json
import sys
from pathlib import Path

from ahocorasick_rs import BytesAhoCorasick
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from sqlcipher3 import dbapi2

PAGE, RESERVED, SALT = 4096, 80, 16
LOG_HEADER, FRAME_HEADER = 32, 24


def pages_of(path):
    data, log = path.read_bytes(), Path(f"{path}-wal")
    for at in range(0, len(data), PAGE):
        yield at == 0, data[at : at + PAGE]
    frames = log.read_bytes() if log.exists() else b""
    for at in range(LOG_HEADER, len(frames), FRAME_HEADER + PAGE):
        is_first = int.from_bytes(frames[at : at + 4]) == 1
        yield is_first, frames[at + FRAME_HEADER : at + FRAME_HEADER + PAGE]


def decrypted(path, key):
    for is_first, page in pages_of(path):
        end = PAGE - RESERVED
        cipher = Cipher(algorithms.AES(key), modes.CBC(page[end : end + 16]))
        yield cipher.decryptor().update(page[SALT if is_first else 0 : end])


def needles_in(path, key, needles):
    search = BytesAhoCorasick([needle.encode() for needle in needles])
    found = set()
    for page in decrypted(path, key):
        matches = search.find_matches_as_indexes(page, overlapping=True)
        found.update(needles[number] for number, _, _ in matches)
    return sorted(found)


def contents(path, key):
    connection = dbapi2.connect(f"{path.as_uri()}?mode=ro", uri=True)
    connection.execute(f"PRAGMA key = \"x'{key.hex()}'\"")
    tables = connection.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'")
    rows, terms = {}, []
    for name, definition in tables.fetchall():
        if "fts5vocab" in definition:
            terms += [term for (term,) in connection.execute(f"SELECT term FROM {name}")]
        elif "_search" not in name:
            rows[name] = [row_of(row) for row in connection.execute(f"SELECT * FROM {name}")]
    connection.close()
    return {"rows": rows, "terms": terms}


def row_of(row):
    """A digest of the whole row, and the values that look like ids."""
    ids = [value for value in row if isinstance(value, str) and len(value) == 16]
    return [hashlib.sha256(repr(row).encode()).hexdigest()[:16], *ids]


if __name__ == "__main__":
    request = json.load(sys.stdin)
    key, answer = bytes.fromhex(request["key"]), {}
    for name in request["files"]:
        found = needles_in(Path(name), key, request["needles"])
        answer[name] = {"found": found, **contents(Path(name), key)}
    json.dump(answer, sys.stdout)
