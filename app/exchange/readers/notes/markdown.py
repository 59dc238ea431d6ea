"""Notes that no program in particular wrote."""

from app.exchange.readers.notes.note import Collector, worded
from app.review.proposal import Proposal

_DATE_FIELDS = ("modified", "updated", "date", "created")


def collect(into: Collector) -> None:
    front = into.note.front
    common = Proposal(
        "", said_at=into.moment(next(filter(None, map(front.text, _DATE_FIELDS)), ""))
    )
    for passage in into.note.outline.passages:
        into.add(passage, worded(common, passage.text), title=front.text("title"))
    into.count_outline()
    into.ignore_other_fields(("title", *_DATE_FIELDS))
