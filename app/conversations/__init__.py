"""Conversations: storing them behind the gate, reading, searching, and letting them go."""
