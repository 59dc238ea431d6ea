"""The one way in. Whatever the route, a new memory passes `take_in`: the gate, then admission."""

from collections.abc import Sequence

from app.beliefs.change import Change
from app.beliefs.names import NameBook
from app.forgetting.keeping_out import blank_in_new_evidence
from app.progress import Progress
from app.review.from_agents import AgentsAdmission
from app.review.from_conversations import ConversationsAdmission
from app.review.from_owner import OwnersAdmission
from app.review.proposal import Proposal
from app.review.route import Exported, Outcome, Route, Verdict
from app.review.screening import Gate, Passed
from app.review.suggested import SuggestedAdmission
from app.translation import tr
from store.errors import InvalidInputError, NotFoundError

__all__ = ["Exported", "Outcome", "Route", "Verdict", "take_in"]


def take_in(
    change: Change,
    arrivals: Sequence[Proposal | Exported],
    route: Route,
    progress: Progress | None = None,
    names: NameBook | None = None,
) -> list[Outcome]:
    """One outcome per arrival. A bad one never stops the rest."""
    progress = progress or Progress()
    gate = Gate(change.tx, route)
    gated = [gate.check(arrival) for arrival in progress.over(tr("Checking for secrets"), arrivals)]
    change.unread_by_meaning += gate.unread_by_meaning
    names = names or NameBook(change, route.source_id)
    admission: SuggestedAdmission | OwnersAdmission
    if route.agent_id:
        admission = AgentsAdmission(change, route, names, gate, route.agent_id)
    elif route.selected:
        admission = ConversationsAdmission(change, route, names, gate)
    else:
        passed = [one for one in gated if isinstance(one, Passed)]
        admission = OwnersAdmission(change, route, names, passed)
    outcomes = [
        _admit(admission, one) for one in progress.over(tr("Looking for duplicates"), gated)
    ]
    blank_in_new_evidence(change, admission.turned_away)
    for outcome in outcomes:
        if outcome.refusal:
            change.refusals[outcome.refusal] = change.refusals.get(outcome.refusal, 0) + 1
    return outcomes


def _admit(admission: SuggestedAdmission | OwnersAdmission, gated: Passed | Outcome) -> Outcome:
    if isinstance(gated, Outcome):
        return gated
    try:
        return admission.admit(gated)
    except (InvalidInputError, NotFoundError) as error:
        return Outcome(Verdict.INVALID, reason=str(error))
