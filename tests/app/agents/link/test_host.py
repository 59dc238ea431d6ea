import json
import os
import shutil
import socket
import stat
import struct
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from app.agents.link.caller import Caller, ask_to_lock, greet, host_status
from app.agents.link.endpoint import NotPrivateError, connect
from app.agents.link.host import Host
from app.agents.link.lines import MOST_CONNECTIONS
from app.agents.link.messages import decode_reply
from app.agents.link.signs import publish_address, published_address
from app.agents.protocol import LimitError, NotAllowedError, Request
from app.agents.registry import revoke_agent
from app.errors import InvalidInputError, MemlensError, VaultBusyError, VaultLockedError
from app.vocabulary import Tool
from tests.support.hosts import eventually
from tests.support.service import DirectAgent
from tests.support.vaults import add

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs Unix sockets")


def recall(token="good"):
    return Request(token, Tool.RECALL, {"query": "Łódź"}, "/projects/site")


def remember():
    return Request("good", Tool.REMEMBER, {"statement": "The ferry leaves at six"})


def raw_socket(vault):
    client = socket.socket(socket.AF_UNIX)
    client.settimeout(30)
    client.connect(published_address(vault.folder))
    return client


def test_a_request_and_its_errors_arrive_as_they_were(host, service, caller, vault):
    request = recall()
    assert caller.call(request) == {"echo": {"query": "Łódź"}}
    assert service.requests == [request]
    assert greet(vault.folder.path, "good")["name"] == "good"
    with pytest.raises(NotAllowedError, match="unknown"):
        caller.call(recall("other"))


def test_a_caller_outlives_locking_and_unlocking(host, new_host, caller):
    caller.call(recall())
    host.stop()
    with pytest.raises(VaultLockedError, match="memlens serve"):
        caller.call(recall())
    assert new_host().start()
    assert caller.call(recall())


def test_status_counts_agents_with_a_good_token_once(host, vault, caller):
    add(vault, "Mira rows on Sundays", review=True)
    with ExitStack() as stack:
        for token in ("good", "good", "good too", "bad"):
            stack.enter_context(closing(Caller(vault.folder.path))).keep_in_touch(token)
        status = host_status(vault.folder.path)
    assert (status.host, status.pid, status.agents, status.waiting) == ("window", os.getpid(), 2, 1)
    eventually(lambda: host.connected_agents() == 0)
    host.stop()
    assert not host_status(vault.folder.path).served


def test_lock_reaches_the_host_and_the_one_that_stands_by(host, new_host, vault):
    standby = new_host()
    assert not standby.start()
    assert ask_to_lock(vault.folder.path)
    assert host.locked.wait(30) and standby.locked.wait(30)
    assert not host_status(vault.folder.path).served
    assert not ask_to_lock(vault.folder.path)
    assert new_host().start()
    assert host_status(vault.folder.path).served


def test_a_standby_takes_over_when_the_host_merely_ends(host, new_host, caller):
    standby = new_host()
    assert not standby.start()
    host.stop()
    eventually(lambda: standby.hosting)
    assert caller.call(recall())
    assert not (host.locked.is_set() or standby.locked.is_set())


def test_closing_the_vault_ends_hosting(host, vault):
    vault.close()
    eventually(lambda: not host.hosting)


def test_no_reply_goes_out_after_stopping(host, service, caller):
    service.reply = lambda _: host.stop() or {"late": True}
    with pytest.raises(VaultLockedError):
        caller.call(recall())
    assert len(service.requests) == 1


def test_a_write_is_sent_again_under_its_id_when_the_link_breaks(host, service, caller):
    def break_the_link(_):
        service.reply = lambda _: {"status": "pending"}
        caller._channel.cut()
        return {}

    service.reply = break_the_link
    request = remember()
    assert caller.call(request) == {"status": "pending"}
    assert [one.id for one in service.requests] == [request.id, request.id]


def test_a_read_is_answered_again_when_something_was_erased_meanwhile(host, service, caller, vault):
    def erase_while_answering(_):
        service.reply = lambda _: {"memories": []}
        with vault.write() as tx:
            tx.activity.next_generation()
        return {"memories": ["erased meanwhile"]}

    service.reply = erase_while_answering
    assert caller.call(recall()) == {"memories": []}


def test_a_fault_quotes_no_text_and_the_host_lives_on(host, service, caller, caplog):
    service.reply = lambda request: {}[request.arguments["query"]]
    with pytest.raises(MemlensError, match="KeyError at ") as raised:
        caller.call(recall())
    assert raised.value.code == "unexpected"
    assert "KeyError" in caplog.text
    assert "Łódź" not in caplog.text + str(raised.value)
    assert caller.greet("good")


def test_a_slow_answer_times_out_and_holds_up_nobody_else(host, service, vault, caller):
    finish = threading.Event()
    service.reply = lambda _: finish.wait(60) and {}
    with closing(Caller(vault.folder.path, patience=0.2)) as impatient:
        with pytest.raises(VaultBusyError, match="not known whether"):
            impatient.call(remember())
        assert caller.greet("good")
    finish.set()


def test_threads_that_share_a_caller_get_their_own_answers(host, caller):
    def ask(number):
        return caller.call(Request("good", Tool.RECALL, {"n": number}))["echo"]["n"]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, range(40))) == list(range(40))


def test_the_drop_is_opened_before_the_first_answer_and_when_more_arrives(
    new_host, service, caller, vault
):
    caller.call(remember())
    [sealed] = vault.folder.drop.iterdir()
    new_host().start()
    caller.call(recall())
    assert service.events[0] == "open_drop"
    shutil.copy(sealed, sealed.with_stem("late"))
    eventually(lambda: service.events.count("open_drop") == 2 and "tidy" in service.events)


def test_a_long_queue_holds_up_only_what_depends_on_it(new_host, service, caller, monkeypatch):
    monkeypatch.setattr("app.agents.link.host._DROP_SECONDS", 0)
    caller.call(remember())
    finish = threading.Event()
    service.open_drop = lambda: finish.wait(60)
    host = new_host()
    host.start()
    save = Request("good", Tool.SAVE_CHECKPOINT, {"thread": "t", "state": "newer"})
    assert caller.call(recall())
    with pytest.raises(VaultBusyError, match="still taking in"):
        caller.call(save)
    finish.set()
    eventually(host.wait_for_drop)
    assert caller.call(save)


@pytest.mark.parametrize(
    ("content", "error"),
    [
        (b"", InvalidInputError),
        (b"\x80\x04K\x01.", InvalidInputError),
        (b"[" * 100_000, LimitError),
        (json.dumps({"version": 1, "ask": "approve"}).encode(), InvalidInputError),
        (json.dumps({"version": 1, "ask": "greet", "token": 7}).encode(), InvalidInputError),
    ],
    ids=range(5),
)
def test_nonsense_is_explained(host, service, vault, caller, content, error):
    with closing(connect(published_address(vault.folder), 30)) as channel:
        channel.send(content)
        with pytest.raises(error):
            decode_reply(channel.receive(10_000, 30))
    assert not service.requests
    assert caller.greet("good")


@posix_only
def test_an_oversized_request_is_refused_unread(host, vault):
    with raw_socket(vault) as client:
        client.sendall(struct.pack("!i", 2**30))
        assert b"over the limit" in client.recv(1_000)


@posix_only
def test_silent_and_stalled_clients_keep_nobody_out(host, vault, caller):
    caller.greet("good")
    with ExitStack() as stack:
        clients = [stack.enter_context(raw_socket(vault)) for _ in range(MOST_CONNECTIONS + 5)]
        clients[-1].sendall(struct.pack("!i", 100) + b"{")
        assert host_status(vault.folder.path).agents == 1
        assert clients[0].recv(1) == b""


@posix_only
def test_the_socket_is_private_and_leaves_nothing_behind(host, vault):
    folder = Path(published_address(vault.folder)).parent
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    host.stop()
    assert not folder.exists() and not vault.folder.host_address.exists()


@posix_only
def test_nothing_is_sent_to_a_socket_that_others_can_reach(vault, caller, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("open").mkdir()
    Path("open").chmod(0o755)
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind("open/agents")
        listener.listen()
        publish_address(vault.folder, "open/agents")
        with pytest.raises(NotPrivateError):
            caller.call(recall())


@posix_only
def test_a_socket_that_was_cleaned_away_comes_back(host, vault):
    shutil.rmtree(Path(published_address(vault.folder)).parent)
    eventually(lambda: host_status(vault.folder.path).served)


@posix_only
def test_a_runtime_folder_too_long_for_a_socket(new_host, caller, tmp_path, monkeypatch):
    (long := tmp_path / ("x" * 120)).mkdir()
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(long))
    assert new_host().start()
    assert caller.greet("good")
    assert list(long.iterdir()) == []


def test_a_copy_of_the_folder_does_not_lead_to_the_original(host, vault, new_host, open_new_vault):
    copy = open_new_vault()
    shutil.copy(vault.folder.host_address, copy.folder.host_address)
    assert not host_status(copy.folder.path).served
    assert new_host(copy).start()
    assert host_status(vault.folder.path).served


def test_the_client_side_is_light():
    script = """
import sys, app.agents.link.caller
print(sorted({"sqlalchemy", "sqlcipher3", "PySide6", "cryptography"} & set(sys.modules)))
"""
    root = Path(__file__).parents[4]
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True)
    assert loaded.strip() == "['cryptography']"


def test_a_revoked_agent_no_longer_counts_as_connected(vault):
    agent, host = DirectAgent(vault), Host(vault, lambda: None)
    with closing(Caller(vault.folder.path)) as caller, ExitStack() as stack:
        stack.callback(host.stop)
        assert host.start()
        caller.greet(agent.token)
        assert host.connected_agents() == 1
        revoke_agent(vault, agent.id)
        eventually(lambda: host.connected_agents() == 0)
