"""How each item of a write fared, for the agent and for the log."""

from collections import defaultdict

from app import wording
from app.agents.call import Handled
from app.agents.protocol import Reply
from store.vocabulary import Action, Answer

# The first that applies describes the whole call.
_HEADINGS = {
    Answer.PENDING: "Waiting for the owner",
    Answer.SAVED: "Saved",
    Answer.REFUSED: "Refused",
    Answer.SET_ASIDE: "Set aside",
    Answer.DUPLICATE: "Not new",
    Answer.NOT_FOUND: "Not found",
}
_MOST_LISTED = 10


class Report:
    def __init__(self) -> None:
        self._items: dict[tuple[Answer, str], dict[str, None]] = defaultdict(dict)
        self._about_id: str | None = None
        self._refusal: Action | None = None

    def add(
        self,
        item: str,
        answer: Answer,
        reason: str,
        about_id: str | None = None,
        refusal: Action | None = None,
    ) -> None:
        """`item` is its place in the call, so that refused text is not repeated."""
        self._items[answer, reason][item] = None
        self._about_id = self._about_id or about_id
        self._refusal = self._refusal or refusal

    @property
    def answers(self) -> set[Answer]:
        return {answer for answer, _ in self._items}

    def handled(self, reply: Reply) -> Handled:
        lines = [
            f"{heading} ({wording.listed_in_part(list(items), _MOST_LISTED)}): {reason}"
            for wanted, heading in _HEADINGS.items()
            for (answer, reason), items in self._items.items()
            if answer is wanted
        ]
        note = "\n".join(lines) or "The call was empty, so nothing was done."
        overall = next((one for one in _HEADINGS if one in self.answers), Answer.NOT_FOUND)
        return Handled(
            {**reply, "note": note}, overall, about_id=self._about_id, refusal=self._refusal
        )
