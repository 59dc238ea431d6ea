"""Agents at work: their rules, proposals, shares and readers."""

from store.migrations.scripts import run_script_of

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    run_script_of(__file__)
