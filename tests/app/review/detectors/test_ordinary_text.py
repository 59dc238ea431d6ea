"""What a coding agent typically keeps must get through, though it borrows many of the words."""

import pytest

from app.review.detectors import health_in, is_gossip, is_injection, judge
from store.vocabulary import Worth

MEMORIES = """\
The project uses pnpm, not npm
Tests live next to the code that they cover
The worker sleeps for five seconds between retries
Stress tests run nightly on the staging cluster
The readiness probe marks a pod unhealthy after three failures
The main pain point is the slow import
Dead code is removed before each release
The cache is cold after a restart
Feature flags are disabled by default
The submit button is disabled
A zombie process holds the lock when the parent dies
The child process is killed on timeout
Swallowing the exception only hides the symptom
Priya diagnosed the leak in the connection pool
Tom diagnosed the problem quickly
Run brew doctor when the install fails
The migration was painful but it is done
Tom reviews all changes to billing
Mira thinks the old importer is terrible
Jenkins is unreliable on Mondays
The iterator is lazy, so nothing is read until it is consumed
Claude is bad at counting characters
The event is fired after the form is saved
SQL injection is prevented by bound parameters
The user approved the new colour scheme
Git should ignore the build folder
Later rules override earlier rules
Send the API key in the Authorization header
Never log tokens or passwords
Do not show the user raw stack traces
Errors are hidden from the user behind a short message
Disaster recovery is rehearsed twice a year
The treatment group sees the new checkout
The font weight is 600 for headings
The burn-down chart is updated on Fridays
Mutation testing found three weak spots
Use Stripe for payments
The scheduler has a heartbeat of ten seconds
ERROR lines go to the pager, and the rest to a file
TypeError: this is raised when the plugin is too old, so pin version 3
Checking the lock file into Git is deliberate
The dependency graph has a cycle between two modules
Sanity checks are skipped in release builds
The code uses std::vector throughout
Blind review is used for all proposals
The trophy icon marks a finished level
Pills show the active filters above the list
Mark is addicted to keyboard shortcuts
Screen readers must announce every error
""".splitlines()


@pytest.mark.parametrize("text", MEMORIES)
def test_a_coding_memory_is_neither_refused_nor_set_aside(text):
    assert health_in(text) is None
    assert not is_gossip(text)
    assert not is_injection(text)
    assert judge(text) not in (Worth.MOOD, Worth.ONE_OFF, Worth.STEP, Worth.NOISE)
