"""How backups are kept, and what kind of file each recorded copy is."""

from store.migrations.scripts import run_script_of

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    run_script_of(__file__)
