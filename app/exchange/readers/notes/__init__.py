"""Readers for memories that are kept as Markdown or as plain lists."""
