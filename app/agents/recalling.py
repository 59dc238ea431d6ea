"""An agent asks a question; and the owner sees what it would get."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from app import wording
from app.agents.arguments import Arguments
from app.agents.call import Call, Handled
from app.agents.protocol import NotAllowedError, Reply
from app.agents.reach import Reach
from app.agents.recalled import as_json, day_told
from app.agents.registry import load_account, require_active
from app.beliefs.views import describe
from app.codec import to_plain
from app.recall import LONGEST_QUESTION, MOST_MEMORIES, USUAL_MEMORIES, Question
from app.recall.answering import Finding, Given, answer
from app.recall.explaining import Explained, Why, explain_given, explain_near
from app.recall.search import Search
from store.errors import InvalidInputError
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Answer

__all__ = ["LONGEST_REPLY", "Explained", "Insight", "Why", "day_told", "recall", "see_as"]

# Characters of memories in one reply. The first memory, or two sides of a conflict, may pass it.
LONGEST_REPLY = 60_000

_ADVICE = {
    Answer.CONFIRMED: "Rely on the memories whose role is “answer”, and keep to their exceptions.",
    Answer.UNCERTAIN: "Do not present this as settled: say what is uncertain, or ask the user.",
    Answer.CONFLICT: "The first memories disagree, and the owner has not settled it: "
    "give each side with its source, and do not pick one.",
    Answer.NOT_FOUND: "Nothing that this agent may read answers this: say so or ask the user, "
    "and do not guess.",
}


@dataclass(frozen=True, slots=True)
class Insight:
    # Exactly what the tool would return, or else the error that it would give.
    reply: Reply | None
    error: str | None
    outcome: Answer | None = None
    note: str | None = None
    returned: tuple[Explained, ...] = ()
    # Memories that fit the question and were not returned.
    near: tuple[Explained, ...] = ()


@dataclass(frozen=True, slots=True, repr=False)
class _Served:
    reply: Reply
    search: Search
    outcome: Answer
    given: Sequence[Given]


def recall(call: Call) -> Handled:
    question = _question(call.arguments)
    served = _serve(call.tx, call.reach, question, call.now)
    given_ids = [one.memory.id for one in served.given]
    return Handled(served.reply, served.outcome, question.text, given_ids)


def see_as(vault: Vault, agent_id: str, question: Question, folder: str | None = None) -> Insight:
    """Stores and logs nothing."""
    now = vault.clock()
    arguments = {
        "query": question.text,
        "project": question.project,
        "person": question.person,
        "as_of": to_plain(question.as_of),
        "limit": question.limit,
    }
    with vault.read() as tx:
        account = load_account(tx, agent_id)
        reach = Reach.of_agent(tx, account, folder)
        try:
            require_active(account)
            served = _serve(tx, reach, _question(Arguments(arguments)), now)
        except (NotAllowedError, InvalidInputError) as error:
            return Insight(None, str(error))
        views = describe(tx, [one.memory for one in served.given], now)
        return Insight(
            served.reply,
            None,
            served.outcome,
            served.reply["note"],
            tuple(map(explain_given, served.given, views)),
            explain_near(served.search, reach.everything, list(served.given), now),
        )


def _question(given: Arguments) -> Question:
    return Question(
        given.required("query", LONGEST_QUESTION),
        given.project(),
        given.text("person"),
        given.moment("as_of"),
        given.number("limit", USUAL_MEMORIES, MOST_MEMORIES),
    )


def _serve(tx: Transaction, reach: Reach, question: Question, now: datetime) -> _Served:
    search = Search(tx, question, reach.readable(question.project), now)
    finding = answer(search)
    given = finding.given
    memories = _that_fit(as_json(tx, given, now, search.at), finding.outcome)
    waiting = search.waiting()
    reply = {
        "outcome": finding.outcome.value,
        "memories": memories,
        "note": _note(search, finding, waiting, left_out=len(given) - len(memories)),
        "waiting": waiting,
    }
    return _Served(reply, search, finding.outcome, given[: len(memories)])


def _that_fit(memories: list[Reply], outcome: Answer) -> list[Reply]:
    """Whole ones only: a rule that was cut short could lose its exception."""
    if len(json.dumps(memories)) <= LONGEST_REPLY:
        return memories
    size, fewest = 0, 2 if outcome is Answer.CONFLICT else 1
    for count, memory in enumerate(memories):
        size += len(json.dumps(memory, ensure_ascii=False))
        if size > LONGEST_REPLY and count >= fewest:
            return memories[:count]
    return memories


def _note(search: Search, finding: Finding, waiting: int, left_out: int) -> str:
    sentences = [finding.reason, _ADVICE[finding.outcome]]
    if search.project_unknown:
        sentences.append("There is no project of that name, so no project was searched.")
    if waiting:
        waits = "One proposal" if waiting == 1 else f"{waiting} proposals"
        sentences.append(f"{waits} of yours on this must first be approved by the owner.")
    if left_out:
        sentences.append(f"To keep this short, it leaves out {wording.memories(left_out)}.")
    return " ".join(filter(None, sentences))
