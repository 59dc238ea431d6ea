"""Takes a rule's exceptions out of its wording, so that they can travel with it."""

from app.selection.statements.lexicon import Lexicon
from app.selection.statements.orders import order_in, reopened
from app.selection.statements.trimming import WORD, opening_of, tidy

_MARKER = "(?P<dropped><excepting>)|<unless>"


def split_exceptions(text: str, words: Lexicon) -> tuple[str, list[str]]:
    """Where it is unclear how far an exception reaches, it stays in the statement."""
    harmless = [one.span() for one in words.pattern("not_excepting").finditer(text)]
    markers = [
        marker
        for marker in words.pattern(_MARKER).finditer(text)
        if not any(start <= marker.start() < end for start, end in harmless)
    ]
    if len(markers) != 1:
        return text, []
    marker = markers[0]
    if not marker["dropped"]:
        text = text[: marker.start()] + marker[0].lower() + text[marker.end() :]
    head, tail = (
        text[: marker.start()],
        text[marker.end() if marker["dropped"] else marker.start() :],
    )
    if head.endswith("(") and ")" in tail:
        case, rest = tail.split(")", 1)
        rule = head[:-1].rstrip() + rest
    elif _is_whole(head, words):
        case, stop, rest = tail.partition(". ")
        rule = tidy(head) + stop + rest
    elif tail.count(",") == 1 and (not head or head.endswith(", ")):
        case, rest = tail.split(",")
        rule = tidy(head) + rest
    else:
        return text, []
    return (tidy(rule), [tidy(case)]) if WORD.search(case) and WORD.search(rule) else (text, [])


def _is_whole(head: str, words: Lexicon) -> bool:
    if len(WORD.findall(head)) < 2:
        return False
    said = "<helpers>|<subjects>|<constraint>|<preference>|<decision>|goes|uses|runs|needs|gets"
    return bool(order_in(reopened(head, words), words) or words.find(said, head))


def as_exception(sentence: str, words: Lexicon, *, after_rule: bool) -> str | None:
    """What a sentence excepts, if that is all it does."""
    whole = tidy(sentence)
    text = whole if words.opens(_MARKER, whole) else whole[opening_of(whole, words).length :]
    if text.endswith("?"):
        return None
    if marker := words.opens(_MARKER, text):
        case = tidy(text[marker.end() :]) if marker["dropped"] else text[0].lower() + text[1:]
        # "Unless I say so, never push" is a rule of its own.
        rest = tidy(text.partition(",")[2])
        is_rule = words.opens("<subjects>|<standing>|do not|don't", rest) or (
            not marker["dropped"] and order_in(rest, words)
        )
        return None if is_rule or not WORD.search(case) else case
    if after_rule and words.find("allowing", text) and words.find("contrast", whole):
        return text
    return None
