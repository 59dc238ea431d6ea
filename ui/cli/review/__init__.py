"""The inbox in a terminal, one card at a time."""
