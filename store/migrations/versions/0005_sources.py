"""Linked sources, and which item of a source each memory came from."""

from store.migrations.scripts import run_script_of

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    run_script_of(__file__)
