"""The owner's rules: what is refused, what waits, and what is kept without asking."""

import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any

import click

from app.agents.registry import find_agent
from app.codec import to_plain
from app.review import promotion
from app.review.promotion import PromotionView
from app.review.rules import RuleView, list_rules, set_rule
from app.review.trial import Trial, try_sentences
from app.review.trial_lines import lines_of, lines_of_file
from app.vault import Vault
from app.vocabulary import Kind, Rule, Setting
from ui.cli import console
from ui.cli.invocation import Group, Invocation, path_value
from ui.cli.lines import section, shortened, table
from ui.cli.parameters import OneOf
from ui.cli.progress import cancellable
from ui.cli.unlocking import unlocked

commands = Group()

_rule_id = click.argument("rule_id", metavar="ID")


@commands.group(cls=Group, invoke_without_command=True)
@click.pass_context
def rules(ctx: click.Context) -> None:
    """What is refused, what waits for you, and what is kept without asking. Alone, it lists."""
    if ctx.invoked_subcommand is None:
        _list(ctx.ensure_object(Invocation))


@rules.command("list")
def list_(call: Invocation) -> None:
    """List every rule with its setting."""
    _list(call)


@rules.command("set")
@click.argument("rule", type=OneOf(Rule), metavar="RULE")
@click.argument("setting", type=OneOf(Setting), metavar="SETTING")
def set_(call: Invocation, rule: Rule, setting: Setting) -> None:
    """Change a rule, for what arrives from now on. “memlens rules” shows the choices."""
    with unlocked(call) as vault:
        set_rule(vault, rule, setting)
        [view] = (one for one in list_rules(vault) if one.rule is rule)
    call.answer(_rule_json(view), [f"{view.text.title}: {setting}, for what arrives from now on."])


@rules.command("test")
@click.argument("file")
def try_(call: Invocation, file: str) -> None:
    """Say what would become of each line of FILE if an agent proposed it. Nothing is stored.

    With - for FILE it reads standard input.
    """
    lines = lines_of(sys.stdin.buffer) if file == "-" else lines_of_file(path_value(file))
    with unlocked(call) as vault, cancellable() as progress:
        trials = try_sentences(vault, list(lines.sentences.values()), progress)
    numbered = dict(zip(lines.sentences, trials, strict=True))
    console.tell(*lines.notes, None if trials else "There is no line of text in it.")
    results = [{"line": number, **to_plain(trial)} for number, trial in numbered.items()]
    call.answer({"results": results}, _trial_lines(numbered, lines.sentences))


@rules.command()
@click.argument("agent")
@click.option("--kind", type=OneOf(Kind), help="Only this kind of proposal.")
@click.option("--project", metavar="NAME", help="Only in this project.")
def add(call: Invocation, agent: str, kind: Kind | None, project: str | None) -> None:
    """Keep an agent’s ordinary proposals without asking."""
    with unlocked(call) as vault:
        rule = promotion.add_promotion_rule(vault, find_agent(vault, agent).id, kind, project)
    call.answer(_promotion_json(rule), [_promotion_line(rule), promotion.WHAT_STILL_WAITS])


@rules.command()
@_rule_id
def on(call: Invocation, rule_id: str) -> None:
    """Switch on a rule that keeps proposals without asking."""
    _switch(call, rule_id, enabled=True)


@rules.command()
@_rule_id
def off(call: Invocation, rule_id: str) -> None:
    """Switch off a rule that keeps proposals without asking."""
    _switch(call, rule_id, enabled=False)


@rules.command()
@_rule_id
def remove(call: Invocation, rule_id: str) -> None:
    """Remove a rule that keeps proposals without asking. What it kept stays."""
    with unlocked(call) as vault:
        promotion.remove_promotion_rule(vault, rule_id)
    call.answer({"id": rule_id, "removed": True}, ["Removed the rule. What it kept stays."])


def _list(call: Invocation) -> None:
    with unlocked(call) as vault:
        views, promotions = list_rules(vault), promotion.promotion_rules(vault)
    rows = ((one.rule, one.setting, ", ".join(one.text.choices), one.text.title) for one in views)
    none = "Nothing. “memlens rules add AGENT” keeps an agent’s ordinary proposals."
    call.answer(
        {
            "rules": [_rule_json(view) for view in views],
            "promotions": [_promotion_json(rule) for rule in promotions],
        },
        [
            *table(("Rule", "Setting", "Choices", "About"), rows),
            *section("Kept without asking", [*map(_promotion_line, promotions)] or [none]),
        ],
    )


def _switch(call: Invocation, rule_id: str, *, enabled: bool) -> None:
    with unlocked(call) as vault:
        promotion.switch_promotion_rule(vault, rule_id, enabled=enabled)
        rule = _promotion(vault, rule_id)
    call.answer(_promotion_json(rule), [_promotion_line(rule)])


def _promotion(vault: Vault, rule_id: str) -> PromotionView:
    return next(one for one in promotion.promotion_rules(vault) if one.id == rule_id)


def _rule_json(view: RuleView) -> dict[str, Any]:
    return {"rule": view.rule, "setting": view.setting, **view.text._asdict()}


def _promotion_json(rule: PromotionView) -> dict[str, Any]:
    return {**to_plain(rule), "sentence": rule.sentence}


def _promotion_line(rule: PromotionView) -> str:
    return f"{rule.id}  {'on ' if rule.enabled else 'off'}  {rule.sentence}"


def _trial_lines(trials: dict[int, Trial], sentences: dict[int, str]) -> Iterator[str]:
    width = len(str(max(trials, default=0)))
    for number, trial in trials.items():
        # A secret is not repeated: output ends up in scrollback and logs.
        shown = "(not repeated)" if Rule.SECRET in trial.rules else shortened(sentences[number], 80)
        categories = f"  [{', '.join(trial.categories)}]" if trial.categories else ""
        yield f"{number:>{width}}  {trial.verdict:6}  {shown}{categories}"
        yield f"{'':{width + 10}}{trial.explanation}"
    if len(trials) > 1:
        counts = Counter(trial.verdict for trial in trials.values())
        yield " · ".join(f"{count:,} {verdict}" for verdict, count in counts.items())
