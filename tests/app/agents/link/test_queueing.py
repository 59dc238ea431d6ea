"""What a caller does while nothing hosts, and what the drop and the verifier make of it."""

import errno
import json
import os
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.agents.link import WRITES, decode_request, encode_request
from app.agents.link.caller import Caller, host_status
from app.agents.protocol import LimitError, NotAllowedError, Request
from app.errors import InvalidInputError, MemlensError, NoVaultError, StorageError, VaultLockedError
from app.forgetting.verify import Place, find_phrase
from app.vocabulary import Tool
from store import drop as drop_module
from store.drop import Drop, DropFullError

STATEMENT = 'Zoë keeps the "spare" key\nunder the heron statue'

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


def remember(statement=STATEMENT, token="good"):
    return Request(token, Tool.REMEMBER, {"statement": statement})


def waiting(vault):
    return list(Drop(vault.folder).waiting(vault.keys.drop))


def found(vault, phrase):
    inspection = find_phrase(vault, phrase)
    assert inspection.problem is None
    return {check.place: check.after for check in inspection.checks if check.after}


def test_writes_are_queued_in_order_and_reads_are_not(vault, caller):
    requests = [Request("good", tool, {"statement": STATEMENT}) for tool in sorted(WRITES)]
    for request in requests:
        reply = caller.call(request)
        assert (reply["status"], reply["id"]) == ("queued", request.id)
    for tool in set(Tool) - WRITES:
        with pytest.raises(VaultLockedError):
            caller.call(Request("good", tool, {}))
    assert [decode_request(one.content) for one in waiting(vault)] == requests
    assert not any(b"heron" in path.read_bytes() for path in vault.folder.drop.iterdir())
    Drop(vault.folder).remove(waiting(vault)[0])
    assert host_status(vault.folder.path).queued == len(requests) - 1


@pytest.mark.parametrize(("limit", "value"), [("MOST_DROPPED", 2), ("MOST_DROPPED_BYTES", 600)])
def test_a_full_drop_is_an_error(vault, caller, monkeypatch, limit, value):
    monkeypatch.setattr(drop_module, limit, value)
    caller.call(remember())
    caller.call(remember())
    with pytest.raises(DropFullError, match="not kept"):
        caller.call(remember())
    assert len(waiting(vault)) == 2


def test_a_full_disk_is_an_error_and_leaves_nothing(vault, caller, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StorageError, match="No space left"):
        caller.call(remember())
    assert list(vault.folder.drop.iterdir()) == []


def test_nothing_is_queued_without_a_vault_or_a_token_or_over_the_limit(vault, caller, tmp_path):
    with closing(Caller(tmp_path / "none")) as lost, pytest.raises(NoVaultError):
        lost.call(remember())
    with pytest.raises(NotAllowedError, match="MEMLENS_TOKEN"):
        caller.call(remember(token=""))
    with pytest.raises(LimitError, match="256 KiB"):
        caller.call(remember("x" * 300_000))
    with pytest.raises(InvalidInputError, match="Unicode"):
        caller.call(remember("\ud800"))
    assert waiting(vault) == []
    assert not (tmp_path / "none").exists()


def test_damaged_files_are_unreadable_and_abandoned_ones_go(vault, caller):
    caller.call(remember())
    [path] = vault.folder.drop.iterdir()
    path.write_bytes(path.read_bytes()[:-1])
    (vault.folder.drop / "empty.sealed").touch()
    old, fresh = vault.folder.drop / "old.part", vault.folder.drop / "fresh.part"
    old.touch()
    fresh.touch()
    os.utime(old, (0, 0))
    assert [one.content for one in waiting(vault)] == [None, None]
    assert (old.exists(), fresh.exists()) == (False, True)


@given(st.sampled_from(Tool), st.dictionaries(st.text(), json_values), st.none() | st.text())
def test_a_request_survives_encoding(tool, arguments, folder):
    request = Request("good", tool, arguments, folder)
    assert decode_request(encode_request(request)) == request


@given(
    st.sampled_from(["version", "ask", "token", "tool", "arguments", "folder", "id"]), json_values
)
def test_any_altered_field_is_read_or_explained(field, value):
    content = json.dumps({**json.loads(encode_request(remember())), field: value}).encode()
    try:
        assert isinstance(decode_request(content).arguments, dict)
    except MemlensError as error:
        assert str(error).endswith(".")


@pytest.mark.parametrize(
    "content",
    [
        encode_request(remember()),
        json.dumps({"arguments": {"state": {STATEMENT: 1}}}).encode(),
        json.dumps({"arguments": {"state": json.dumps([STATEMENT])}}).encode(),
        STATEMENT.encode(),
    ],
    ids=["request", "escaped key", "JSON in JSON", "not JSON"],
)
def test_the_verifier_sees_into_the_drop(vault, content):
    drop = Drop(vault.folder)
    drop.leave(content)
    drop.leave(encode_request(remember("Something else")))
    assert found(vault, STATEMENT) == {Place.OTHER_FILES: 1}
    drop.remove(waiting(vault)[0])
    assert found(vault, STATEMENT) == {}


def test_the_verifier_sees_part_files_and_plain_ones_in_the_drop(vault, caller):
    caller.call(remember())
    [path] = vault.folder.drop.iterdir()
    path.rename(path.with_suffix(".part"))
    for name in ("plain.sealed", "notes.txt"):
        (vault.folder.drop / name).write_text(STATEMENT, encoding="utf-8")
    assert found(vault, STATEMENT) == {Place.OTHER_FILES: 3}


def test_the_link_s_own_words_are_nobody_s_text(vault, caller, new_host):
    caller.call(remember())
    new_host().start()
    assert Place.OTHER_FILES not in found(vault, "address") | found(vault, "arguments")
