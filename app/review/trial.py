"""Tries sentences against the rules, as if an agent had proposed them. Nothing is stored."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.progress import Progress
from app.review.detectors import judge
from app.review.proposal import Proposal
from app.review.route import Outcome, Route, Verdict
from app.review.rules import PASSING_RULES, RULES, WORTH_REASONS
from app.review.screening import REFUSALS, Gate, Passed
from app.translation import tr, translated
from store.vault import Vault
from store.vocabulary import Rule, Setting

_CATEGORIES = {Rule.OTHERS_HEALTH: "health", Rule.OWN_HEALTH: "health"}
_DOUBTED = tr("By its meaning, it may be about health.")


@dataclass(frozen=True, slots=True)
class Trial:
    # Of the privacy rules: allow, ask or refuse.
    verdict: Setting
    # Such as health, secret, gossip or noise.
    categories: tuple[str, ...]
    rules: tuple[Rule, ...]
    set_aside: bool
    # What would happen, in plain words.
    explanation: str


def try_sentences(
    vault: Vault, sentences: Sequence[str], progress: Progress | None = None
) -> list[Trial]:
    with vault.read() as tx:
        gate = Gate(tx, Route(agent_id="trial"))
        return [_try(gate, one) for one in (progress or Progress()).over(tr("Trying"), sentences)]


def _try(gate: Gate, sentence: str) -> Trial:
    proposal = Proposal(sentence)
    result = gate.check(proposal)
    if isinstance(result, Outcome) and result.verdict is Verdict.INVALID:
        return Trial(
            Setting.REFUSE,
            ("invalid",),
            (),
            False,
            tr("Refused. {reason}", reason=translated(result.reason or "")),
        )
    concerns, worth = gate.concerns(proposal), judge(sentence)
    doubted = isinstance(result, Passed) and result.doubted
    concerns |= {Rule.OWN_HEALTH} if doubted else set()
    passing = PASSING_RULES.get(worth)
    rules = tuple(rule for rule in RULES if rule in concerns or rule is passing)
    categories = tuple(dict.fromkeys(_CATEGORIES.get(rule, rule.value) for rule in rules))
    if isinstance(result, Outcome):
        categories += ("never_store",) if result.verdict is Verdict.NEVER_STORE else ()
        said = tr("Refused, and never stored. {reason}", reason=translated(result.reason or ""))
        return Trial(Setting.REFUSE, categories, rules, False, said)
    if result.flags:
        held = (r for r in REFUSALS if r in concerns and gate.settings[r] is not Setting.ALLOW)
        rule = next(held)
        why = _DOUBTED if doubted and rule is Rule.OWN_HEALTH else REFUSALS[rule][1]
        said = tr("It would wait in your inbox, flagged. {why}", why=why)
        return Trial(Setting.ASK, categories, rules, False, said)
    aside = passing is not None and gate.settings[passing] is Setting.SET_ASIDE
    start = tr("It would be set aside.") if aside else tr("It would come to your inbox as usual.")
    return Trial(Setting.ALLOW, categories, rules, aside, f"{start} {WORTH_REASONS[worth]}")
