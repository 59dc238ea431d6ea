"""Conversations and their index, the language model, and brief files."""

from store.migrations.scripts import run_script_of

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    run_script_of(__file__)
