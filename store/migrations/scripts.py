"""Runs the SQL that lies beside a revision."""

from pathlib import Path

from alembic import op


def run_script_of(revision_file: str) -> None:
    script = Path(revision_file).with_suffix(".sql").read_text(encoding="utf-8")
    for statement in filter(str.strip, script.split(";")):
        op.get_bind().exec_driver_sql(statement)
