"""What a page says and offers when its search, status or day leaves no rows."""

from functools import partial

from PySide6.QtWidgets import QWidget

from app.search.browse import Listing
from app.translation import tr, trn
from app.vocabulary import Status
from ui.desktop.browse.listing_words import in_words, none_of_status, with_status_today
from ui.desktop.browse.search_bar import SearchBar
from ui.desktop.session import Session
from ui.desktop.settings.search_hint import nothing_found
from ui.desktop.widgets import Button, EmptyState, Kind
from ui.desktop.wording import quoted, sentences, shortened

_LONGEST_SEARCH = 80


def nothing_listed(session: Session, search: SearchBar, listing: Listing) -> EmptyState | None:
    """None when nothing is left out, as there is nothing yet."""
    text, status, others = search.field.text().strip(), search.status, listing.in_other_statuses
    offers: list[QWidget] = []
    if suggestion := listing.suggestion:
        accept = partial(search.set_text, suggestion)
        offers.append(Button(did_you_mean(suggestion), Kind.PRIMARY, on_click=accept))
    if others:
        wider = show_other_matches(others) if text else _show_other_memories(others)
        offers.append(Button(wider, on_click=partial(search.set_status, None)))
    if then := search.as_of.then:
        back = Button(tr("Back to today"), on_click=partial(search.as_of.set_then, None))
        held = with_status_today(in_words(then, search.as_of.today), status)
        guidance = (
            tr("Nothing here that matches is on record as {true_on_day}.", true_on_day=held)
            if text
            else tr("Nothing here is on record as {true_on_day}.", true_on_day=held)
        )
        return EmptyState("timeline", tr("Nothing on that day"), guidance, [*offers, back])
    if text:
        offers = offers or [Button(tr("Clear the search"), on_click=partial(search.set_text, ""))]
        left_out = others and status is Status.CURRENT
        guidance = sentences(
            tr("Nothing here matches {search}.", search=quoted(shortened(text, _LONGEST_SEARCH))),
            tr("Retired, waiting and replaced memories are left out.") if left_out else None,
        )
        return nothing_found(session, text, tr("No matches"), guidance, offers)
    return EmptyState("memories", none_of_status(status), "", offers) if others and status else None


def did_you_mean(suggestion: str) -> str:
    return tr("Did you mean {suggestion}?", suggestion=quoted(suggestion))


def show_other_matches(count: int) -> str:
    return trn(
        "Show {count} match with another status", "Show {count} matches with another status", count
    )


def _show_other_memories(count: int) -> str:
    return trn(
        "Show {count} memory with another status",
        "Show {count} memories with another status",
        count,
    )
