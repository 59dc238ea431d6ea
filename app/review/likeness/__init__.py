"""Whether two statements say the same, or cannot both hold, judged by their words alone."""

from app.review.likeness.certainty import stated_certainty
from app.review.likeness.claim import Claim, clash, same_claim, search_terms
from app.review.likeness.clashes import Clash

__all__ = ["Claim", "Clash", "clash", "same_claim", "search_terms", "stated_certainty"]
