from dataclasses import replace
from datetime import date

import pytest

from app.exchange.transcript import Turn
from app.selection.statements import candidates_in
from app.selection.surroundings import Surroundings


@pytest.fixture
def around():
    """A Tuesday, in a project's conversation."""
    return Surroundings(
        today=date(2026, 11, 3),
        project="Cedar",
        milestones=["Outline", "Launch"],
        people=["Mira Okafor"],
        projects=["Cedar", "Heron"],
    )


@pytest.fixture
def read(around):
    def candidates(text, *, asked=None, speaker=None, **changes):
        turns = [Turn(asked, by_person=False)] if asked else []
        turns.append(Turn(text, speaker=speaker))
        return candidates_in(turns, len(turns) - 1, 0, len(text), replace(around, **changes))

    return candidates


@pytest.fixture
def one(read):
    def proposal(text, **options):
        (candidate,) = read(text, **options)
        return candidate.proposal

    return proposal
