"""Agents at work: their rules, proposals, shares and readers."""

from pathlib import Path

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    script = Path(__file__).with_suffix(".sql").read_text(encoding="utf-8")
    for statement in filter(str.strip, script.split(";")):
        op.get_bind().exec_driver_sql(statement)
