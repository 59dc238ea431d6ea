"""Proposes the people and projects that free text names in passing."""
