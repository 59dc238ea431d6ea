"""Recognises what is said as an order, and words it as one."""

from app.selection.statements.lexicon import Lexicon
from app.selection.statements.trimming import opening_of


def reopened(text: str, words: Lexicon) -> str:
    """ "I want you to always ask" gives "always ask", also after "From now on,"."""
    for at in dict.fromkeys((0, _after_scope(text, words))):
        for pattern, replacement in words.rows("openings"):
            if match := pattern.match(text[at:]):
                rest = text[at + match.end() :].lstrip()
                if not match[0]:
                    rest = rest[:1].lower() + rest[1:]
                return text[:at] + f"{match.expand(replacement)} {rest}".lstrip()
    return text


def order_in(text: str, words: Lexicon) -> str | None:
    """The order from its verb on, if the text is one."""
    for at in dict.fromkeys((0, _after_scope(text, words))):
        rest = text[at:]
        if words.opens("orders", rest) and not words.opens("not_orders", rest):
            return rest
    return None


def _after_scope(text: str, words: Lexicon) -> int:
    scope = words.opens("scopes", text) or words.opens("narrowing", text)
    return scope.end() + opening_of(text[scope.end() :], words).length if scope else 0
