"""What can become of a session that a hook handed in, as the agent's log keeps and words it."""

from enum import Enum

from app.translation import tr
from store.vocabulary import Action, Answer


class Fate(Enum):
    WAITING = Answer.QUEUED, None, tr("It will be read in a moment.")
    PROPOSED = (
        Answer.PENDING,
        None,
        tr("It was read, and what seems worth keeping is in the inbox."),
    )
    STORED = Answer.SAVED, None, tr("It was read. Nothing in it needed a decision.")
    NOTHING_NEW = Answer.DUPLICATE, None, tr("It had no new messages for this project.")
    REPEATED = Answer.DUPLICATE, Action.JOIN, tr("It was waiting to be read already.")
    GONE = Answer.NOT_FOUND, None, tr("Its transcript was deleted, or was never written.")
    UNCLAIMED = Answer.SET_ASIDE, None, tr("Not read: its folder belongs to no project.")
    IGNORED = Answer.SET_ASIDE, Action.SET_RULE, tr("Not read: you chose to ignore its folder.")
    CLOSED = Answer.SET_ASIDE, Action.CLOSE, tr("Not read: its project is closed or retired.")
    NOT_GRANTED = (
        Answer.REFUSED,
        Action.GRANT,
        tr("Not read: the agent was not granted its project."),
    )
    READ_ONLY = Answer.ERROR, Action.GRANT, tr("Not read: the agent may not propose anything.")
    REVOKED = Answer.ERROR, Action.REVOKE, tr("Not read: the agent had been revoked.")
    UNREADABLE = Answer.ERROR, None, tr("The file could not be read as a transcript.")

    def __init__(self, answer: Answer, cause: Action | None, words: str) -> None:
        self.answer, self.cause, self.words = answer, cause, words


def fate_in_words(answer: Answer | None, cause: Action | None) -> str | None:
    return next((one.words for one in Fate if (one.answer, one.cause) == (answer, cause)), None)
