"""Scores what a person wrote: how loud it was, and how much later work needs it."""

from app.selection.scoring.conversation import score_conversation

__all__ = ["score_conversation"]
