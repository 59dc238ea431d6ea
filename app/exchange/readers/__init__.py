"""Turns a file into a Reading. The format is told from the content, never from the name."""

from app.exchange.readers.formats import read_file

__all__ = ["read_file"]
