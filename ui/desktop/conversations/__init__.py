"""Conversations: the list, the transcript, and what can be kept from it."""
