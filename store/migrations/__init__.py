"""The schema's versions. Revisions are numbered, so a higher one is from a newer Memlens."""

from pathlib import Path

from sqlalchemy import Connection

# Stated here so that opening an up-to-date vault need not import Alembic.
LATEST_REVISION = "0007"


def stored_revision(connection: Connection) -> str | None:
    tables = connection.exec_driver_sql("SELECT name FROM sqlite_master").scalars().all()
    if "alembic_version" not in tables:
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    command.upgrade(config, "head")
