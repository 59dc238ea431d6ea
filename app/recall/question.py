"""What is asked, and the limits on it."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self

from app.beliefs.then import Then
from app.review.limits import LONGEST_DETAIL, tidy_text
from app.translation import tr
from store.errors import InvalidInputError
from store.records import Moment

LONGEST_QUESTION = 2_000
USUAL_MEMORIES = 10
MOST_MEMORIES = 100


@dataclass(frozen=True, slots=True, repr=False)
class Question:
    text: str
    # That project with the personal memories; "" is the personal ones alone.
    project: str | None = None
    person: str | None = None
    # What was true then, instead of now.
    as_of: Moment | None = None
    limit: int = USUAL_MEMORIES
    # What the vault held then. Not for agents, who would get what was retired or reworded since.
    believed_at: Moment | None = None

    def tidied(self) -> Self:
        """A limit above the most gives the most."""
        text = tidy_text(self.text, "question", LONGEST_QUESTION)
        if text is None:
            raise InvalidInputError(tr("The question is empty."))
        if self.limit < 1:
            raise InvalidInputError(tr("The limit must be 1 or more."))
        return replace(
            self,
            text=text,
            project=self.project and (tidy_text(self.project, "project", LONGEST_DETAIL) or ""),
            person=tidy_text(self.person, "person", LONGEST_DETAIL),
            limit=min(self.limit, MOST_MEMORIES),
        )

    @property
    def then(self) -> Then | None:
        return Then.of(self.as_of, self.believed_at)

    def moment(self, now: datetime) -> datetime:
        return self.then.instant(now) if self.then else now
