"""The query language, highlights and spelling."""
