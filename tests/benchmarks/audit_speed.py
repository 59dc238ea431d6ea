"""Times the audit: python -m tests.benchmarks.audit_speed [MEMORIES]"""

import sys
import tempfile
from pathlib import Path

from app.agents.registry import Access, add_agent
from app.audit.auditing import take_survey
from app.audit.integrity import check_integrity
from app.audit.report import save_audit_report
from tests.benchmarks.attention_speed import timed
from tests.benchmarks.vault_speed import filled_vault

_AGENTS = 8


def measure(folder, count):
    with filled_vault(folder, count) as vault:
        for number in range(_AGENTS):
            add_agent(vault, f"Agent {number}", Access(all_projects=True, personal=number % 2 == 0))
        survey = timed("Count", lambda: take_survey(vault))
        timed("Count again", lambda: take_survey(vault))
        timed("Check the indexes and the log", lambda: check_integrity(vault))
        page = folder / "audit.html"
        timed("Audit and save with contents", lambda: save_audit_report(vault, page, contents=True))
        print(f"{len(survey.subjects):,} names; the report has {page.stat().st_size:,} bytes")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 20_000)
