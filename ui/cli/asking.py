"""What `recall` and `agent ask` share: the question's options, and the answer as lines."""

from collections.abc import Iterable, Iterator
from typing import Any

import click

from app import wording
from app.agents.log import ANSWER_WORDS
from app.agents.recalling import Explained, Insight, day_told
from app.beliefs.views import MemoryView
from app.recall import MOST_MEMORIES, USUAL_MEMORIES, Recalled
from app.vocabulary import Answer
from ui.cli.documents import memory_json
from ui.cli.layout import memory_lines
from ui.cli.lines import section
from ui.cli.parameters import as_of_option, together

# Named as the fields of a Question.
question_parameters = together(
    click.argument(
        "text",
        metavar="QUESTION",
        nargs=-1,
        required=True,
        callback=lambda _ctx, _argument, words: " ".join(words),
    ),
    click.option("--project", metavar="NAME", help="Only this project, and what is personal."),
    click.option("--person", metavar="NAME", help="Only what is about this person."),
    as_of_option,
    click.option(
        "--limit",
        type=click.IntRange(1),
        default=USUAL_MEMORIES,
        show_default=True,
        metavar="N",
        help=f"At most this many memories, and never more than {MOST_MEMORIES}.",
    ),
)


def recalled_json(recalled: Recalled) -> dict[str, Any]:
    given = zip(recalled.memories, recalled.roles, strict=True)
    return {
        "outcome": recalled.outcome,
        "memories": [{**memory_json(memory), "role": role} for memory, role in given],
        "note": recalled.note,
        "waiting": recalled.waiting,
    }


def recalled_lines(recalled: Recalled) -> Iterator[str]:
    yield _headline(recalled.outcome, recalled.note)
    for memory, role in zip(recalled.memories, recalled.roles, strict=True):
        yield from _with_remark(memory, f"{role.capitalize()} · {_source(memory)}")
    if recalled.waiting:
        waiting = wording.counted(recalled.waiting, "proposal")
        yield f"Not used, as it waits in the inbox: {waiting} on this."


def insight_json(insight: Insight) -> dict[str, Any]:
    return {
        "outcome": insight.outcome,
        "memories": [_explained_json(one) for one in insight.returned],
        "not_returned": [_explained_json(one) for one in insight.near],
        "reply": insight.reply,
        "turned_away": insight.error,
    }


def insight_lines(insight: Insight) -> list[str]:
    if insight.outcome is None:
        return [f"It would be turned away, and told: {insight.error}"]
    return [
        _headline(insight.outcome, insight.note and f"It would be told: {insight.note}"),
        *section("It would get", _explained_lines(insight.returned)),
        *section("It would not get", _explained_lines(insight.near)),
    ]


def _headline(outcome: Answer, note: str | None) -> str:
    return f"{ANSWER_WORDS[outcome]}. {note or ''}"


def _source(memory: MemoryView) -> str:
    first = memory.evidence[0] if memory.evidence else None
    origin = first and (first.speaker or first.source_name or first.agent)
    said = wording.day(memory.said_at or day_told(memory))
    return " · ".join(filter(None, [f"from {origin or 'you'}", memory.source_ref, said]))


def _with_remark(memory: MemoryView, remark: str) -> list[str]:
    return [*memory_lines([memory]), f"{'':{len(memory.id)}}  {remark}"]


def _explained_json(one: Explained) -> dict[str, Any]:
    return {**memory_json(one.memory), "because": one.kind.name.lower(), "explanation": one.why}


def _explained_lines(explained: Iterable[Explained]) -> Iterator[str]:
    for one in explained:
        yield from _with_remark(one.memory, f"{one.kind}: {one.why}")
