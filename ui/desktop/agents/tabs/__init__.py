"""The tabs of an agent's page."""
