"""The model for search by meaning, the vectors of messages, and what still lacks a vector."""

from store.migrations.scripts import run_script_of

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    run_script_of(__file__)
