"""The memories that are marked sensitive, and the rules that would let such things in unmarked."""

from collections.abc import Iterator, Mapping

from app import wording
from app.audit.findings import Case, Finding, Fix, Level, Question, Remedy, dotted
from app.audit.stock import STATUS_WORDS
from app.beliefs.names import is_owner
from app.review.rules import RULE_TITLES, RULES, settings_of
from app.translation import tr, trn
from store.records import Entity
from store.tables.census import Census, Marked
from store.transaction import Transaction
from store.vocabulary import Rule, Setting, Status

_GUARDS = (Rule.SECRET, Rule.OTHERS_HEALTH, Rule.OWN_HEALTH, Rule.GOSSIP, Rule.NEW_PERSON)


def sensitive_findings(
    tx: Transaction, census: Census, entities: Mapping[str, Entity]
) -> Iterator[Finding]:
    if marked := census.sensitive():
        count = len(marked)
        yield Finding(
            code="sensitive_memories",
            question=Question.SENSITIVE,
            level=Level.NOTE,
            count=count,
            title=trn(
                "{count} memory is marked sensitive", "{count} memories are marked sensitive", count
            ),
            advice=tr(
                "An agent gets one only if you share it, or grant it all sensitive memories. The "
                "audit does not show their words."
            ),
            cases=tuple(_case(one, entities) for one in marked),
        )
    settings = settings_of(tx)
    if lifted := [rule for rule in _GUARDS if settings[rule] is Setting.ALLOW]:
        yield Finding(
            code="rules_allow",
            question=Question.SENSITIVE,
            level=Level.NOTE,
            count=len(lifted),
            title=trn(
                "{count} of your privacy rules lets everything through",
                "{count} of your privacy rules let everything through",
                len(lifted),
            ),
            advice=tr("What such a rule matches is neither refused nor flagged."),
            cases=tuple(map(_rule_case, lifted)),
        )


def _case(memory: Marked, entities: Mapping[str, Entity]) -> Case:
    subject, project = entities.get(memory.subject_id or ""), entities.get(memory.project_id or "")
    whom = (
        (tr("you") if is_owner(subject) else subject.name)
        if subject
        else tr("nobody in particular")
    )
    ids = (memory.id,)
    fixes = [Fix(Remedy.OPEN_MEMORY, tr("Open"), f"memlens show {memory.id}", ids)]
    if memory.status is Status.CURRENT:
        command = f"memlens share {memory.id} --nobody"
        fixes.append(Fix(Remedy.SHARE, tr("Who may read it…"), command, ids))
    fixes.append(Fix(Remedy.FORGET_MEMORIES, tr("Forget…"), f"memlens forget {memory.id}", ids))
    detail = dotted(
        project.name if project else tr("Personal"),
        STATUS_WORDS[memory.status],
        tr("stored on {day}", day=wording.local_day(memory.created_at)),
    )
    return Case(tr("About {whom}", whom=whom), detail, tuple(fixes))


def _rule_case(rule: Rule) -> Case:
    text = RULES[rule]
    fix = Fix(Remedy.OPEN_RULES, tr("Open the rules"), f"memlens rules set {rule} {text.default}")
    return Case(RULE_TITLES[rule], tr("Allowed"), (fix,))
