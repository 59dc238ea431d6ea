import threading
from contextlib import closing

import pytest

from app.agents.link.caller import Caller
from app.agents.link.host import Host
from tests.support.hosts import RecordingService


@pytest.fixture
def service():
    return RecordingService()


@pytest.fixture
def new_host(vault, service):
    """Each call gives another host, not yet started. Its `locked` is set by on_lock."""
    hosts = []

    def new(vault=vault):
        locked = threading.Event()
        hosts.append(Host(vault, locked.set, service=service))
        hosts[-1].locked = locked
        return hosts[-1]

    yield new
    for host in hosts:
        host.stop()


@pytest.fixture
def host(new_host):
    host = new_host()
    assert host.start()
    return host


@pytest.fixture
def caller(vault):
    with closing(Caller(vault.folder.path)) as caller:
        yield caller
