"""Memories that need a look, and the list of them."""

from itertools import islice, product

from app.attention.comparing import compare_few
from app.attention.looking import needs_a_look
from app.search.browse import Selection, browse
from tests.support.vaults import add, import_rows, pass_time


def listed(vault, reason=None):
    """The ids of each item, once what is new has been compared."""
    compare_few(vault)
    return [item.ids for item in needs_a_look(vault).items if reason in (None, item.reason)]


def launch(vault, day, **fields):
    fields = {"project": "Cedar", "attribute": "launch", "value": f"{day} November", **fields}
    return add(vault, f"The launch is on {day} November", **fields)


def conflict(vault, **fields_of_the_first):
    return launch(vault, 15, **fields_of_the_first), launch(vault, 29)


def duplicate(vault, **fields_of_the_second):
    return (
        add(vault, "Backups run every night on the server"),
        add(vault, "Database backups run every night on the server", **fields_of_the_second),
    )


def old(vault, days, statement, *person, **fields):
    clock = vault.clock
    pass_time(vault, days=-days)
    try:
        return add(vault, statement, *person, **fields)
    finally:
        vault.clock = clock


def imported(vault, folder, rows):
    """Returns their ids."""
    before = set(browse(vault, Selection()).ids)
    import_rows(vault, folder / f"rows{len(before)}.jsonl", rows)
    return [id_ for id_ in browse(vault, Selection()).ids if id_ not in before]


def retellings(count):
    """Rows that give one launch date in different words."""
    where = product(
        ("minutes", "agenda", "plan", "roadmap", "newsletter", "slides", "memo", "wiki"),
        ("say", "give", "list", "name", "show"),
    )
    named = {"project": "Cedar", "attribute": "launch", "value": "15 November"}
    return [
        {"statement": f"The {place} {verb} 15 November for the launch", **named}
        for place, verb in islice(where, count)
    ]
