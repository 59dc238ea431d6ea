"""Memories, people and projects."""
