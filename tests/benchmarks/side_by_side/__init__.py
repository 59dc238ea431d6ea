"""Memlens beside the reference MCP server, LangGraph's store and mem0, on the same data."""
