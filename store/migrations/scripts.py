"""Runs the SQL that lies beside a revision."""

from pathlib import Path

from alembic import op
from sqlcipher3 import dbapi2


def run_script_of(revision_file: str) -> None:
    script = Path(revision_file).with_suffix(".sql").read_text(encoding="utf-8")
    statement = ""
    for piece in filter(str.strip, script.split(";")):
        statement += piece
        # A trigger has semicolons inside it.
        if dbapi2.complete_statement(f"{statement};"):
            op.get_bind().exec_driver_sql(statement)
            statement = ""
        else:
            statement += ";"
