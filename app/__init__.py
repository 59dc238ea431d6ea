"""Use cases and rules, a folder per capability."""
