"""The way from an agent to the vault: a local socket, and the drop while nothing listens.

Only `host` and `lines` need an open vault. Agents' clients import the rest, so it stays light.
"""

from app.agents.link.messages import WRITES, decode_request, encode_request

__all__ = ["WRITES", "decode_request", "encode_request"]
