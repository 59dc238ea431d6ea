"""The way from an agent to the vault: a local socket, and the drop while nothing listens.

Agents' clients import all of this but `host`, so it stays light.
"""

from app.agents.link.messages import WRITES, decode_request, encode_request

__all__ = ["WRITES", "decode_request", "encode_request"]
