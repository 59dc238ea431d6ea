"""The privacy gate: what the owner's rules make of an arrival, before anything is written."""

from dataclasses import dataclass, replace

from app.beliefs.names import references
from app.review.concerns import KeptOut, claims_of, concerns_of, labels_of, without_passages
from app.review.gate import has_secret, texts_of, without_secrets
from app.review.health_meaning import MOST_IMPORTED, HealthDoubts
from app.review.limits import tidy_proposal
from app.review.proposal import Proposal
from app.review.route import Exported, Outcome, Route, Verdict
from app.review.rules import settings_of
from app.translation import marked
from store.errors import InvalidInputError
from store.transaction import Transaction
from store.vocabulary import Action, Flag, Rule, Setting

# In the order in which they give the reason.
REFUSALS = {
    Rule.SECRET: (Action.REFUSE_SECRET, marked("It looks like a password, key or other secret.")),
    Rule.OTHERS_HEALTH: (
        Action.REFUSE_HEALTH,
        marked("It seems to be about another person’s health."),
    ),
    Rule.OWN_HEALTH: (Action.REFUSE_HEALTH, marked("It seems to be about health.")),
    Rule.GOSSIP: (
        Action.REFUSE_GOSSIP,
        marked("It seems to be a rumour or a remark about someone."),
    ),
    Rule.INSTRUCTION: (
        Action.REFUSE_INSTRUCTION,
        marked("It reads like an order from an outside source."),
    ),
}
NEVER_STORE = Outcome(
    Verdict.NEVER_STORE,
    reason=marked("It is about someone marked “never store”."),
    refusal=Action.REFUSE_PERSON,
)
_HEALTH_RULES = frozenset({Rule.OTHERS_HEALTH, Rule.OWN_HEALTH})
DELICATE_RULES = _HEALTH_RULES | {Rule.GOSSIP}
_FLAGS = {
    Rule.SECRET: Flag.SECRET,
    Rule.OTHERS_HEALTH: Flag.HEALTH,
    Rule.OWN_HEALTH: Flag.HEALTH,
    Rule.GOSSIP: Flag.GOSSIP,
    Rule.INSTRUCTION: Flag.INSTRUCTION,
}


@dataclass(frozen=True, slots=True)
class Passed:
    arrival: Proposal | Exported
    # Any of these makes it wait for the owner.
    flags: tuple[Flag, ...] = ()
    # Only its meaning, and none of its words, raised the flag for health.
    doubted: bool = False

    @property
    def statement(self) -> str:
        arrival = self.arrival
        return arrival.statement if isinstance(arrival, Proposal) else arrival.memory.statement


class Gate:
    def __init__(self, tx: Transaction, route: Route, *, by_meaning: bool = True) -> None:
        self.settings = settings_of(tx)
        self.kept_out = KeptOut(tx)
        self._route = route
        most = MOST_IMPORTED if route.source_id else None
        asks = by_meaning and self.settings[Rule.OWN_HEALTH] is not Setting.ALLOW
        self._doubts = HealthDoubts(tx, most) if asks else None

    @property
    def unread_by_meaning(self) -> int:
        return self._doubts.unread if self._doubts else 0

    def check(self, arrival: Proposal | Exported) -> Passed | Outcome:
        if isinstance(arrival, Exported):
            return self._check_exported(arrival)
        try:
            return self._check_proposal(tidy_proposal(arrival))
        except InvalidInputError as error:
            return Outcome(Verdict.INVALID, reason=str(error))

    def concerns(self, proposal: Proposal) -> set[Rule]:
        """Whatever their settings."""
        found = concerns_of(proposal, by_hand=self._route.by_hand)
        return found | {Rule.SECRET} if has_secret(proposal) else found

    def names_someone_kept_out(self, proposal: Proposal) -> bool:
        if not self.kept_out.ids:
            return False
        return any(map(self.kept_out.spans_in, (*claims_of(proposal), *labels_of(proposal))))

    def _check_proposal(self, proposal: Proposal) -> Passed | Outcome:
        if (past := proposal.past) and self.kept_out.ids:
            allowed = (one for one in past.wordings if not self.kept_out.spans_in(one.statement))
            proposal = replace(proposal, past=replace(past, wordings=tuple(allowed)))
        if self.names_someone_kept_out(proposal):
            return NEVER_STORE
        route, found = self._route, self.concerns(proposal)
        if route.keep_sensitive:
            kept = replace(proposal, sensitive=proposal.sensitive or bool(found))
            return Passed(self._without_asides(kept, found | DELICATE_RULES))
        held = {rule for rule in found if self.settings[rule] is not Setting.ALLOW}
        if route.by_hand and proposal.sensitive:
            # By marking it, the owner has answered the question already.
            held -= DELICATE_RULES
        refused = [rule for rule in REFUSALS if rule in held and self._refuses(rule, proposal)]
        if refused:
            refusal, reason = REFUSALS[refused[0]]
            verdict = Verdict.SECRET if refused[0] is Rule.SECRET else Verdict.REFUSED
            return Outcome(verdict, reason=reason, refusal=refusal)
        if Rule.SECRET in held:
            proposal = without_secrets(proposal)
        if doubted := self._is_doubtful(proposal, found):
            held.add(Rule.OWN_HEALTH)
        if held & DELICATE_RULES or Rule.SECRET in found - held:
            proposal = replace(proposal, sensitive=True)
        flags = tuple(dict.fromkeys(flag for rule, flag in _FLAGS.items() if rule in held))
        return Passed(self._without_asides(proposal, found), flags, doubted)

    def _is_doubtful(self, proposal: Proposal, found: set[Rule]) -> bool:
        """Asked after the refusals, as meaning may only make a statement wait."""
        if not self._doubts or (self._route.by_hand and proposal.sensitive):
            return False
        return found.isdisjoint(_HEALTH_RULES) and self._doubts.doubts(proposal)

    def _refuses(self, rule: Rule, proposal: Proposal) -> bool:
        if rule is Rule.SECRET and has_secret(tuple(references(proposal).values())):
            return True
        # Seeing what another program kept is the point of importing it.
        is_a_store = self._route.source_id and not self._route.selected
        return self.settings[rule] is Setting.REFUSE and not is_a_store

    def _without_asides(self, proposal: Proposal, accepted: set[Rule]) -> Proposal:
        """A harmless statement must not bring a diagnosis in with its quote."""
        unread = self._route.agent_id or self._route.selected
        blanks = (Setting.REFUSE, Setting.ASK) if unread else (Setting.REFUSE,)
        if proposal.quote:
            rules = {rule for rule in DELICATE_RULES - accepted if self.settings[rule] in blanks}
            quote = without_passages(proposal.quote, rules, self.kept_out)
            proposal = replace(proposal, quote=quote) if quote != proposal.quote else proposal
        if proposal.speaker and self.kept_out.spans_in(proposal.speaker):
            return replace(proposal, speaker=None)
        return proposal

    def _check_exported(self, exported: Exported) -> Passed | Outcome:
        """What it holds was decided on before, so only secrets and consent are looked at."""
        memory = exported.memory
        if self.kept_out.ids and (
            memory.entity_ids & self.kept_out.ids
            or any(map(self.kept_out.spans_in, texts_of(memory)))
        ):
            return NEVER_STORE
        if memory.sensitive or not has_secret(exported):
            return Passed(exported)
        if self._route.keep_sensitive or self.settings[Rule.SECRET] is Setting.ALLOW:
            return Passed(replace(exported, memory=replace(memory, sensitive=True)))
        return Passed(without_secrets(exported), (Flag.SECRET,))
