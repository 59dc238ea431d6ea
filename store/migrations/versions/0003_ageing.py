"""Beliefs over time: successors, likely duplicates and retention."""

from store.migrations.scripts import run_script_of

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    run_script_of(__file__)
