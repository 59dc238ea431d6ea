"""What sort of memory a statement is, and how sure. Both are read from the speaker's own words."""

from app.review.likeness import stated_certainty
from app.selection.statements.lexicon import Lexicon
from app.selection.statements.orders import order_in, reopened
from store.vocabulary import Certainty, Kind

_UNDECIDED = (Certainty.CONSIDERED, Certainty.PROPOSED)


def certainty_of(text: str, words: Lexicon) -> Certainty:
    if is_rule(text, words):
        # In "Flag whatever might be wrong", the doubt is not about the order.
        text = text[: len(text) - len(order_in(text, words) or "")]
    text = words.pattern("not_hedges").sub("", text)
    for certainty in _UNDECIDED:
        if words.find(certainty.value, text):
            return certainty
    if stated := stated_certainty(text):
        return stated
    return Certainty.UNVERIFIED if words.find("unverified", text) else Certainty.FIRM


def is_rule(text: str, words: Lexicon) -> bool:
    """An order that lasts, and is not hedged at its end."""
    order = order_in(text, words)
    if not order or words.find(
        r"[,.] .{0,30}(?:<considered>|<proposed>|maybe|perhaps|i think|i guess)", order
    ):
        return False
    return bool(words.find("standing", text) or not words.opens("task_verbs", order))


def kind_of(text: str, words: Lexicon) -> Kind:
    opened = reopened(text, words)
    if order := order_in(opened, words):
        return _kind_of_order(text, order, words)
    if words.find("episode", text):
        return Kind.EPISODE
    if words.find("checking", text):
        return Kind.OPEN_LOOP
    if certainty_of(text, words) in _UNDECIDED or words.find("decision", text):
        return Kind.DECISION
    if words.find("closed", text) and not words.find("preference", text):
        return Kind.FACT
    is_standing = words.find("standing", text)
    if words.find("open_loop", text) and not is_standing:
        return Kind.OPEN_LOOP
    if _has_deadline(text, words) and not is_standing and not words.find("looking_back", text):
        return Kind.OPEN_LOOP
    if words.find("preference", text):
        return Kind.PREFERENCE
    if words.find("<constraint>|<from_now>", text) or (
        is_standing and words.find("open_loop", text)
    ):
        return Kind.CONSTRAINT
    return Kind.FACT


def _kind_of_order(text: str, order: str, words: Lexicon) -> Kind:
    if words.find("standing", text) or words.opens("negations", order.replace("do not", "not", 1)):
        return Kind.CONSTRAINT
    if words.opens("decision", order):
        return Kind.DECISION
    if _has_deadline(text, words):
        return Kind.OPEN_LOOP
    if words.opens("prefer", order):
        return Kind.PREFERENCE
    is_task = words.opens("task_verbs", order) and not words.opens("make sure", order)
    return Kind.OPEN_LOOP if is_task and not words.find("conditions", text) else Kind.CONSTRAINT


def _has_deadline(text: str, words: Lexicon) -> bool:
    day = (
        r"(?:\w+ )?(?:<weekdays>|<relative>|\d{1,2}\S{0,2} <months>|<months> \d\w*|\d{4}-\d\d-\d\d)"
    )
    return words.find(f"<deadlines> {day}", text) is not None
