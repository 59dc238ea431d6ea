"""The owner asks, and gets what an agent that may read everything would."""

from dataclasses import dataclass

from app.agents.reach import Reach
from app.beliefs.views import MemoryView, describe
from app.recall.answering import Role, answer
from app.recall.question import Question
from app.recall.search import Search
from store.vault import Vault
from store.vocabulary import Answer

_DISAGREE = "These memories disagree, and neither has more weight."


@dataclass(frozen=True, slots=True)
class Recalled:
    outcome: Answer
    memories: tuple[MemoryView, ...]
    # Why the outcome is no better.
    note: str | None
    # The proposals in the inbox that fit the question.
    waiting: int
    # One for each memory.
    roles: tuple[Role, ...] = ()


def recall(vault: Vault, question: Question) -> Recalled:
    question, now = question.tidied(), vault.clock()
    with vault.read() as tx:
        search = Search(tx, question, Reach.of_owner(tx).readable(question.project), now)
        if search.project_unknown:
            note = f"There is no project called “{question.project}”."
            return Recalled(Answer.NOT_FOUND, (), note, 0)
        finding = answer(search)
        notes = [_DISAGREE if finding.outcome is Answer.CONFLICT else None, finding.reason]
        return Recalled(
            finding.outcome,
            tuple(describe(tx, [one.memory for one in finding.given], search.at)),
            " ".join(filter(None, notes)) or None,
            search.waiting(),
            tuple(one.role for one in finding.given),
        )
