"""The first schema."""

from store.migrations.scripts import run_script_of

revision = "0001"
down_revision = None


def upgrade() -> None:
    run_script_of(__file__)
