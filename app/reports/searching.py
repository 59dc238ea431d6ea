"""Has the verifier look in every place that it knows."""

from app.forgetting.backup_search import search_backups
from app.forgetting.verify import Findings, Place, look_in_vault
from app.progress import Progress
from app.translation import tr
from store.inspection.tables import own_values
from store.job_files import JobFiles
from store.needles import Matcher, Needles
from store.vault import Vault

_STAGE = tr("Searching")


def search_everywhere(vault: Vault, needles: Needles, progress: Progress) -> Findings:
    with vault.write(quietly=True) as tx:
        findings = look_in_vault(vault, tx, needles, frozenset(), _STAGE, progress)
        own = own_values(tx.connection)
    findings = findings.with_backups(search_backups(vault, needles, own, _STAGE, progress))
    jobs, matcher = JobFiles(vault), Matcher(needles)
    for job_id in jobs.ids():
        held = jobs.load(job_id)["needles"]
        texts = (*held["phrases"], *held["words"], *held["kept"])
        findings.counts[Place.UNFINISHED_ERASURES] += any(map(matcher.found, texts))
    return findings
