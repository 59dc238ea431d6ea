"""A project's brief in a plain file, which follows the vault and keeps hand edits."""

from app.briefs.files.managing import PLAIN_TEXT_WARNING, start_writing, stop_writing

__all__ = ["PLAIN_TEXT_WARNING", "start_writing", "stop_writing"]
