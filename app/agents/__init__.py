"""The agents that use the vault."""
