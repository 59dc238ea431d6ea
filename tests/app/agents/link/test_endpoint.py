"""What the socket and the named pipe must both do, and what only Windows asks of the pipe."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from app.agents.link.endpoint import Endpoint, NotPrivateError, connect

windows_only = pytest.mark.skipif(sys.platform != "win32", reason="needs named pipes")

PATIENCE = 60
MORE_THAN_FITS = b"x" * 2**24


@pytest.fixture
def pool():
    with ThreadPoolExecutor() as pool:
        yield pool


@pytest.fixture
def listening(pool):
    """The endpoint, and a function that starts waiting for its next client."""
    endpoint = Endpoint()
    channels = endpoint.channels()
    waits = []

    def accept():
        waits.append(pool.submit(next, channels, None))
        return waits[-1]

    yield endpoint, accept
    endpoint.close()
    for channel in filter(None, (wait.result(PATIENCE) for wait in waits)):
        channel.close()
    assert list(channels) == []


@pytest.fixture
def ends(listening):
    endpoint, accept = listening
    accepted = accept()
    with closing(connect(endpoint.address, PATIENCE)) as client:
        yield accepted.result(PATIENCE), client


def test_closing_ends_the_wait_for_a_client(listening):
    endpoint, accept = listening
    accepted = accept()
    endpoint.close()
    assert accepted.result(PATIENCE) is None
    with pytest.raises(FileNotFoundError):
        connect(endpoint.address, PATIENCE)


def test_a_client_that_left_before_its_turn_keeps_nobody_out(listening):
    endpoint, accept = listening
    connect(endpoint.address, PATIENCE).close()
    accept().result(PATIENCE)
    accepted = accept()
    with closing(connect(endpoint.address, PATIENCE)) as client:
        client.send(b"next")
        assert accepted.result(PATIENCE).receive(4, PATIENCE) == b"next"


def test_a_long_message_arrives_whole(ends, pool):
    host, client = ends
    pool.submit(host.send, MORE_THAN_FITS)
    assert client.receive(len(MORE_THAN_FITS), PATIENCE) == MORE_THAN_FITS


def test_cutting_stops_a_reply_that_is_under_way(ends, pool):
    host, client = ends
    sent = pool.submit(host.send, MORE_THAN_FITS)
    while not client.has_ended():
        assert not sent.done()
    host.cut()
    assert isinstance(sent.exception(PATIENCE), OSError)
    with pytest.raises(OSError):
        client.receive(len(MORE_THAN_FITS), PATIENCE)


def test_cutting_what_is_closed_does_nothing(ends):
    host, _ = ends
    host.close()
    host.cut()
    assert host.has_ended()


@windows_only
def test_the_pipe_admits_this_account_alone(ends):
    import win32security as security

    wanted = security.OWNER_SECURITY_INFORMATION | security.DACL_SECURITY_INFORMATION
    described = security.GetSecurityInfo(ends[1]._pipe.fileno(), security.SE_KERNEL_OBJECT, wanted)
    entries = described.GetSecurityDescriptorDacl()
    admitted = [entries.GetAce(number)[-1] for number in range(entries.GetAceCount())]
    assert admitted == [described.GetSecurityDescriptorOwner()]


@windows_only
def test_nothing_is_sent_to_the_pipe_of_another_account(listening, monkeypatch):
    endpoint, accept = listening
    accept()
    monkeypatch.setattr("app.agents.link.named_pipe._this_account", lambda: "S-1-5-21-1-2-3-4")
    with pytest.raises(NotPrivateError, match="another account"):
        connect(endpoint.address, PATIENCE)
