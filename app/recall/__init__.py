"""Answers a question from what the caller may read, and says how far the answer can be trusted."""

from app.recall.asking import Recalled, recall
from app.recall.question import LONGEST_QUESTION, MOST_MEMORIES, USUAL_MEMORIES, Question

__all__ = ["LONGEST_QUESTION", "MOST_MEMORIES", "USUAL_MEMORIES", "Question", "Recalled", "recall"]
