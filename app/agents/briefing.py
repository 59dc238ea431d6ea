"""An agent asks for its brief; and the owner sees what it would get."""

from datetime import datetime

from app.agents.call import Call, Handled
from app.agents.reach import Reach
from app.agents.registry import load_account, require_active
from app.briefs.brief import DEFAULT_BUDGET, LONGEST_TOPIC, MOST_BUDGET, Brief, BriefRequest
from app.briefs.compiling import compile_brief
from app.translation import tr
from store.errors import NotFoundError
from store.records import Entity
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Answer


def brief(call: Call) -> Handled:
    given = call.arguments
    request = BriefRequest(
        given.number("budget", DEFAULT_BUDGET, MOST_BUDGET),
        given.text("topic", LONGEST_TOPIC),
        given.texts("files"),
    )
    project, made = _serve(call.tx, call.reach, given.project(), request, call.now)
    reply = {
        "text": made.text,
        "tokens": made.tokens,
        "project": project.name if project else None,
        "memories": len(made.memory_ids),
        "left_out": made.left_out.total,
        "waiting": made.waiting,
    }
    answer = Answer.FOUND if made.memory_ids else Answer.NOT_FOUND
    return Handled(reply, answer, request.topic, made.memory_ids)


def brief_as(
    vault: Vault, agent_id: str, project: str | None = None, request: BriefRequest | None = None
) -> Brief:
    """What the tool would give, or its error. Stores and logs nothing."""
    with vault.read() as tx:
        account = load_account(tx, agent_id)
        require_active(account)
        reach = Reach.of_agent(tx, account)
        return _serve(tx, reach, project, request or BriefRequest(), vault.clock())[1]


def _serve(
    tx: Transaction, reach: Reach, name: str | None, request: BriefRequest, now: datetime
) -> tuple[Entity | None, Brief]:
    # Raises what recall would for a scope that was not granted.
    reach.readable(name)
    project = reach.default_project if name is None else reach.project_named(name) if name else None
    if name and project is None:
        raise NotFoundError(
            tr(
                "There is no project of that name yet. An empty “project” gives the personal "
                "brief, which names the projects."
            )
        )
    return project, compile_brief(tx, reach.everything, project, request, now)
