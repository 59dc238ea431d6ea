"""Makes a request of what the owner types to try a brief out."""

from app.briefs.brief import BriefRequest


def request_from(typed: str, budget: int) -> BriefRequest:
    """A word with a dot may name a file. One with a slash does, and is no part of the topic."""
    parts = typed.split()
    topic = " ".join(part for part in parts if "/" not in part and "\\" not in part)
    files = tuple(part for part in parts if any(sign in part for sign in "./\\"))
    return BriefRequest(budget, topic or None, files)
