"""Finds the memory that other programs keep on this computer, when the owner asks for it."""

from app.exchange.looking.found import FoundSource as FoundSource
from app.exchange.looking.look import look_on_this_computer as look_on_this_computer
from app.exchange.looking.look import places_looked_in as places_looked_in
