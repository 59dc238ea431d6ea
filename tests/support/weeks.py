"""A week in which a little of everything happened."""

from datetime import datetime, time, timedelta
from types import SimpleNamespace

from app.beliefs.lifecycle import retire
from app.review.inbox import approve
from tests.support.service import DirectAgent
from tests.support.vaults import add, edit, pass_time


def busy_week(vault):
    """It begins ten days before its last day, at noon."""
    start, clock = (
        datetime.combine(datetime.now().astimezone().date(), time(12)).astimezone(),
        vault.clock,
    )
    pass_time(vault, seconds=(start - timedelta(days=10) - clock()).total_seconds())
    ferry, bus = add(vault, "The ferry leaves at six"), add(vault, "The bus is <b>yellow</b>")
    old = add(vault, "The office is in Leith")
    scout, scribe = DirectAgent(vault, "Scout"), DirectAgent(vault, "Scribe")
    scout.recalled("office")
    scout.recalled("Who waters the ferns?")
    pass_time(vault, days=8)
    kettle = scribe.remember("The kettle is descaled every month")["id"]
    approve(vault, [kettle])
    edit(vault, ferry, statement="The ferry leaves at seven")
    for agent, words in ((scout, "ferry"), (scout, "ferry"), (scribe, "ferry"), (scout, "bus")):
        agent.recalled(words)
    pass_time(vault, days=2)
    edit(vault, ferry, statement="The ferry leaves at eight")
    today = start.date()
    moved = add(vault, "The office is in Ayr", replaces=old, expires=today + timedelta(days=7))
    retire(vault, [bus])
    scout.recalled("ferry")
    scribe.recalled("Where is the <i>stapler</i>?")
    scribe.remember("The gate is locked every night")
    scout.call("request_change", id=kettle, action="retire", reason="It was sold")
    ids = {"ferry": ferry, "bus": bus, "old": old, "kettle": kettle, "moved": moved}
    return SimpleNamespace(**ids, scout=scout, scribe=scribe, today=today)
