"""Starting Memlens's own modules as processes, for the ways in."""

from store.children import start_child

__all__ = ["start_child"]
