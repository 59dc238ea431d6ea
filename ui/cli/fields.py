"""The options that describe a memory, and the proposal that they come to."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import click

from app.review.proposal import EntityRef, Proposal
from app.review.succession import taken_over as taken_over
from app.vocabulary import Authority, Certainty, EntityKind, ExceptionCase, Kind, SourceType
from ui.cli.parameters import Decorator, OneOf, date_value, together

# What `edit --clear` can empty, and the fields that go together with it.
CLEARED: dict[str, dict[str, Any]] = {
    "subject": {"subject": None},
    "project": {"project": None, "milestone": None},
    "relation": {"relation": None, "object": None},
    "attribute": {"attribute": None, "value": None},
    "exceptions": {"exceptions": ()},
    "said-at": {"said_at": None},
    "expires": {"expires": None},
    "milestone": {"milestone": None},
    "link": {"link": None},
    "triggers": {"triggers": ()},
}
_SUBJECT_KINDS = (EntityKind.PERSON, EntityKind.ORGANISATION, EntityKind.THING)


def _date_option(name: str, help_: str) -> Decorator:
    return click.option(name, type=date_value, metavar="DATE", help=help_)


subject_options = together(
    *(
        click.option(f"--{kind}", metavar="NAME", help=f"The {kind} that it is about.")
        for kind in _SUBJECT_KINDS
    )
)

content_options = together(
    click.option("--project", metavar="NAME", help="Its project. Without one it is personal."),
    click.option("--kind", type=OneOf(Kind), help="What sort of memory it is."),
    click.option("--attribute", help="For exact look-up, such as “launch date”. Needs --value."),
    click.option("--value", help="The attribute’s value."),
    click.option("--certainty", type=OneOf(Certainty), help="How settled it is."),
    click.option("--authority", type=OneOf(Authority), help="How much it weighs in a conflict."),
    click.option("--source-type", type=OneOf(SourceType), help="How it came to be known."),
    click.option("--exception", multiple=True, help="Add a case where it does not hold."),
    click.option(
        "--exception-until",
        type=(str, date_value),
        multiple=True,
        metavar="TEXT DATE",
        help="Add an exception that ends, or give an end to one that is there.",
    ),
    _date_option("--said-at", "When it was said, and so when it became true."),
    _date_option("--expires", "When it stops being true."),
    click.option("--milestone", metavar="NAME", help="The project’s stage with which it ends."),
    click.option("--link", help="The path or address of a document."),
    click.option(
        "--trigger",
        "triggers",
        multiple=True,
        help="When it comes up in a brief: a topic, a file pattern, a date (YYYY-MM-DD), "
        "“session start” or “on request”. It replaces those that are there.",
    ),
    click.option("--pin/--no-pin", "pinned", default=None, help="A pinned memory does not fade."),
    click.option("--sensitive/--not-sensitive", default=None, help="Mark it sensitive."),
    click.option(
        "--keep-sensitive",
        is_flag=True,
        help="Store it, marked sensitive, even if your rules would refuse or hold it: a secret, "
        "a health detail, a remark about someone, an order from outside. Never for someone marked "
        "“never store”.",
    ),
)

evidence_options = together(
    click.option("--source-ref", help="Where it was said, such as a message’s id."),
    click.option("--quote", help="The passage that it rests on."),
    click.option("--speaker", metavar="NAME", help="Who said it."),
)

arrival_options = together(
    _date_option("--valid-from", "When it became true, if not when it was said."),
    click.option("--replaces", metavar="ID", help="The memory that this one supersedes."),
    click.option("--review", is_flag=True, help="Put it in the inbox first."),
)


def given_fields(options: dict[str, Any]) -> dict[str, Any]:
    """The options that were used, by the proposal's field that each one sets."""
    given = {name: value for name, value in options.items() if value not in (None, ())}
    subjects = [EntityRef(given.pop(kind), kind) for kind in _SUBJECT_KINDS if kind in given]
    if len(subjects) > 1:
        raise click.UsageError(
            "A memory has one subject: choose --person, --organisation or --thing. "
            "“memlens relate” links two."
        )
    if subjects:
        given["subject"] = subjects[0]
    exceptions = [ExceptionCase(text) for text in given.pop("exception", ())]
    exceptions += [ExceptionCase(*pair) for pair in given.pop("exception_until", ())]
    if exceptions:
        given["exceptions"] = tuple(exceptions)
    return given


def revised(before: Proposal, cleared: Iterable[str], given: dict[str, Any]) -> Proposal:
    """Exceptions are added to those that are there: losing one would widen a rule unnoticed."""
    for name in cleared:
        before = replace(before, **CLEARED[name])
    exceptions = dict(before.exceptions + given.get("exceptions", ()))
    cases = tuple(ExceptionCase(*pair) for pair in exceptions.items())
    return replace(before, **{**given, "exceptions": cases})
