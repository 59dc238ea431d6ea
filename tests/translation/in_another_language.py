"""Lives a little in the invented language, and prints what it stored, exported and told agents."""

import json
import sys
from pathlib import Path

from app.translation import use_catalogue
from tests.gallery.pseudo import PseudoTranslations

use_catalogue(PseudoTranslations())

from app.activity.log import LogFilter, entry_numbers, read_entries  # noqa: E402
from app.agents.protocol import NotAllowedError  # noqa: E402
from app.audit.report import save_audit_report  # noqa: E402
from app.backups.making import back_up  # noqa: E402
from app.beliefs.directory import find_entity  # noqa: E402
from app.briefs.files.managing import start_writing  # noqa: E402
from app.briefs.pasting import brief_to_paste  # noqa: E402
from app.demo import demo_vault  # noqa: E402
from app.errors import MemlensError  # noqa: E402
from app.exchange.export import ExportOptions, export_memories  # noqa: E402
from app.exchange.writers.formats import ExportFormat  # noqa: E402
from app.forgetting.erase import forget_and_look  # noqa: E402
from app.forgetting.receipts import receipt_json, receipts, save_receipt  # noqa: E402
from app.forgetting.target import Target  # noqa: E402
from app.progress import Progress  # noqa: E402
from app.reports.person import save_person_report  # noqa: E402
from app.reports.subject import check_subject, save_subject_report  # noqa: E402
from app.search.browse import Selection, browse  # noqa: E402
from tests.support.service import DirectAgent  # noqa: E402
from tests.support.vaults import sql  # noqa: E402


def replies(vault):
    agent = DirectAgent(vault, "Polyglot", all_projects=True, personal=True, conversations=True)
    yield agent.service.greet(agent.token)
    for statement in ("Prefers tea at four", "Mira has diabetes", "The password is hunter2-Xq9!"):
        yield agent.remember(statement)
    yield agent.remember("The user is tired today")
    for query in ("When does the report launch?", "What is the budget?", "zither"):
        yield agent.call("recall", query=query, project="Cedar")
    yield agent.call("brief", project="Cedar", budget=200)
    yield agent.call("search_conversations", query="report")
    for mistake in ({"statement": "x" * 100_000}, {"statement": "Ends", "expires": "Thursday-ish"}):
        try:
            yield agent.remember(**mistake)
        except (MemlensError, NotAllowedError) as error:
            yield str(error)


def save_reports(vault, folder):
    mira = find_entity(vault, "Mira")
    save_person_report(vault, mira.id, folder / "person.html")
    save_audit_report(vault, folder / "audit.html", contents=True)
    report = check_subject(vault, [mira.name])
    for ending in ("html", "json"):
        save_subject_report(vault, report, folder / f"name.{ending}")
    for ending in ("html", "txt"):
        save_receipt(vault, receipts(vault)[0], folder / f"receipt.{ending}")


def main(folder):
    with demo_vault(Progress()) as vault:
        told = [*replies(vault), brief_to_paste(vault).text]
        start_writing(vault, find_entity(vault, "Cedar").id, folder / "INDEX.md")
        some = browse(vault, Selection()).ids[:40]
        for format_ in ExportFormat:
            export_memories(vault, folder / format_, ExportOptions(format=format_, memory_ids=some))
        back_up(vault)
        stages = set()
        progress = Progress(lambda stage, *_: stages.add(stage))
        forget_and_look(vault, Target(tuple(some)), progress)
        save_reports(vault, folder)
        tables = sql(vault, "SELECT name FROM sqlite_master WHERE type = 'table'")
        rows = (row for (table,) in tables for row in sql(vault, f'SELECT * FROM "{table}"'))
        found = {
            "agents": told,
            "files": [path.read_text("utf-8") for path in folder.iterdir()],
            "receipts": [receipt_json(one) for one in receipts(vault)],
            "database": sorted({cell for row in rows for cell in row if isinstance(cell, str)}),
            "stages": sorted(stages),
            "log": [
                one.sentence for one in read_entries(vault, entry_numbers(vault, LogFilter())[:5])
            ],
        }
    json.dump(found, sys.stdout)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
