"""Notes each attempt to use the network. Python loads it at start when it is on PYTHONPATH."""

import os
import socket
import sys
from pathlib import Path

VARIABLE = "LEAK_TEST_NETWORK_LOG"
_LOOKUPS = ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr")
_SENDING = ("socket.connect", "socket.sendto", "socket.sendmsg", "socket.bind")


def _hear(event, arguments):
    if not event.startswith("socket.") or not (log := os.environ.get(VARIABLE)):
        return
    if event in _LOOKUPS:
        address = arguments[:2]
    elif event in _SENDING and arguments[0].family in (socket.AF_INET, socket.AF_INET6):
        address = arguments[1]
    else:
        return
    with Path(log).open("a", encoding="utf-8") as stream:
        stream.write(":".join(map(str, address or (event,))) + "\n")


sys.addaudithook(_hear)
