"""A vault's clock, set to a day of the test's choosing."""

from datetime import date, datetime, time, timedelta
from itertools import count

from app.beliefs.then import Then
from app.beliefs.views import memory_views
from app.search.browse import Selection, browse


def go_to(vault, day):
    """Noon of that day, and a second later at each look."""
    noon, looks = datetime.combine(date.fromisoformat(day), time(12)).astimezone(), count()
    vault.clock = lambda: noon + timedelta(seconds=next(looks))


def listed_on(vault, day, *, believed=False, **selection):
    then = Then(date.fromisoformat(day), believed)
    listing = browse(vault, Selection(then=then, **selection))
    return sorted(one.statement for one in memory_views(vault, listing.ids, listing.then))
