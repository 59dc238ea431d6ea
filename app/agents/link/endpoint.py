"""Where a host listens: a Unix socket, or on Windows a named pipe. Never a network port."""

import sys

from app.agents.link.channel import NotPrivateError

if sys.platform == "win32":
    from app.agents.link.named_pipe import Endpoint, connect, remove_socket
else:
    from app.agents.link.unix_socket import Endpoint, connect, remove_socket

__all__ = ["Endpoint", "NotPrivateError", "connect", "remove_socket"]
