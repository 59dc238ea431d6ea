"""Turns a file, a zip or a folder into Transcripts, holding one conversation at a time."""

from app.exchange.readers.conversations.opening import ConversationFile, open_conversations
from app.exchange.readers.conversations.reading import BookmarkOf, ConversationReading

__all__ = ["BookmarkOf", "ConversationFile", "ConversationReading", "open_conversations"]
