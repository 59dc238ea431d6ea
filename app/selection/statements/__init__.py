"""Turns a passage that a person wrote into memory proposals, with word lists and no model."""

from app.selection.statements.candidates import Candidate, candidates_in, draft_of

__all__ = ["Candidate", "candidates_in", "draft_of"]
