"""The overview as JSON, and as lines for a person to read."""

from collections.abc import Mapping
from typing import Any

from app import wording
from app.attention.items import Reason
from app.codec import to_plain
from app.history.figures import CHANGES, DAYS, Figure, Topic
from app.history.week import Week
from app.review.inbox import InboxCounts, InboxTab
from ui.cli.documents import memory_json
from ui.cli.layout import memory_lines
from ui.cli.lines import in_words, local_time, section, table

_QUESTIONS_SHOWN = 5


def overview_json(week: Week, inbox: InboxCounts, looks: Mapping[Reason, int]) -> dict[str, Any]:
    def series(topic: Topic, record_id: str = "") -> dict[str, Any]:
        *per_day, total = _numbers(week, topic, record_id)
        return {"per_day": per_day, "total": total}

    return {
        "days": to_plain(week.days),
        "waiting": {
            "inbox": inbox.tabs[InboxTab.WAITING],
            "requests": inbox.requests,
            "needs_a_look": {reason.name.lower(): looks.get(reason, 0) for reason in Reason},
            "ending": week.counts[Figure(Topic.ENDING)],
        },
        "changes": {topic.value: series(topic) for topic in CHANGES},
        "forgotten": week.forgotten,
        "read": series(Topic.READ),
        "read_by": [
            {"agent": name, **series(Topic.READ, id_)} for id_, name in week.readers.items()
        ],
        "most_read": [
            {**memory_json(memory), "times_read": week.times_read(memory.id)}
            for memory in week.most_read
        ],
        "unanswered": to_plain(week.unanswered),
    }


def overview_lines(week: Week, inbox: InboxCounts, looks: Mapping[Reason, int]) -> list[str]:
    heading = [*(f"{day.day:>3}" for day in week.days), "All", ""]
    reasons = ", ".join(f"{in_words(one.name.lower())} {n:,}" for one, n in looks.items() if n)
    changes = table(heading, ([*_numbers(week, one), name] for one, name in CHANGES.items()))
    if week.forgotten is not None:
        changes.append(f"{wording.memories(week.forgotten)} forgotten")
    read = table(
        heading, ([*_numbers(week, Topic.READ, id_), name] for id_, name in week.readers.items())
    )
    most_read = [
        line
        for memory in week.most_read
        for line in (wording.counted(week.times_read(memory.id), "time"), *memory_lines([memory]))
    ]
    unanswered = [
        f"{local_time(one.at)}  {one.agent}: {one.query or '(the question was not kept)'}"
        for one in week.unanswered[:_QUESTIONS_SHOWN]
    ]
    period = f"{wording.day(week.days[0])} to {wording.day(week.days[-1])}"
    return [
        "Waiting for you",
        f"  Inbox: {inbox.tabs[InboxTab.WAITING]:,}",
        f"  Agents’ requests: {inbox.requests:,}",
        f"  Needs a look: {sum(looks.values()):,}" + (f" ({reasons})" if reasons else ""),
        f"  Ending within {DAYS} days: {week.counts[Figure(Topic.ENDING)]:,}",
        *section(f"What changed, {period}", changes),
        *section("Memories that agents read", read or ["None"]),
        *section("Read most", most_read),
        *section(f"Questions that found nothing: {len(week.unanswered):,}", unanswered),
    ]


def _numbers(week: Week, topic: Topic, record_id: str = "") -> list[int]:
    """For each day, and then for all of them."""
    return [week.counts[Figure(topic, day, record_id)] for day in (*week.days, None)]
