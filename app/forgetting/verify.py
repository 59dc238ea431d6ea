"""The check: where in the vault can these needles still be found?"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from app import wording
from app.briefs.files.allowing import allowance_beforehand
from app.forgetting.backup_search import InBackups, delete_them, search_backups, the_backups
from app.progress import Progress
from app.review.limits import LONGEST_QUOTE, tidy_text
from app.translation import marked, tr
from store.errors import InvalidInputError
from store.inspection.brief_files import Allowance, inspect_brief_files
from store.inspection.files import Reader, scanning_files
from store.inspection.places import Place as Place
from store.inspection.tables import inspect_tables, orphans, own_values, rows_with_letters
from store.inspection.values import Judge
from store.job_files import JobFiles
from store.needles import Matcher, Needles
from store.tables.listing import AnyOf, Terms
from store.transaction import Transaction
from store.vault import Vault
from store.words import normal_form

BLOCKED_BY_READER = (
    "Another program is reading the vault, so its old pages could not be cleared yet. "
    "Close that program and check again; Memlens also tries again at each unlock."
)

PLACE_LABELS = {
    Place.MEMORIES: marked("Memories, history and undo"),
    Place.NAMES: marked("People, projects and imported files"),
    Place.QUOTES: marked("Sources, quotes and conversations"),
    Place.SUMMARIES: marked("Summaries"),
    Place.VECTORS: marked("Index for search by meaning"),
    Place.OTHER_TABLES: marked("All other records"),
    Place.INDEX_TERMS: marked("Search index and suggestions"),
    Place.INDEX_PAGE_KEYS: marked("The search index’s table of contents"),
    Place.SEARCH: marked("What a search returns"),
    Place.DATABASE_PAGES: marked("Database file, decrypted page by page"),
    Place.FREE_PAGES: marked("Unused space in the database file"),
    Place.WAL: marked("The file of recent changes"),
    Place.BACKUPS: marked("Backups, decrypted page by page"),
    Place.OTHER_FILES: marked("Other files in the vault’s folder"),
    Place.BRIEF_FILES: marked("INDEX.md files"),
    Place.UNFINISHED_ERASURES: marked("Erasures that are not finished"),
}
# They are always searched, but most vaults have nothing there.
_LISTED_ONLY_WHEN_FOUND = (
    Place.VECTORS,
    Place.BACKUPS,
    Place.OTHER_FILES,
    Place.BRIEF_FILES,
    Place.UNFINISHED_ERASURES,
)
FILE_PLACES = (Place.DATABASE_PAGES, Place.FREE_PAGES, Place.WAL)
_MOST_SEARCHED = 200


@dataclass(frozen=True, slots=True)
class Check:
    place: Place
    label: str
    # None when there was no earlier look, as in a search for a phrase.
    before: int | None
    after: int


@dataclass(frozen=True, slots=True)
class Findings:
    counts: Counter[Place] = field(default_factory=Counter)
    # Why the look was not complete.
    problem: str | None = None
    backups: InBackups = field(default_factory=InBackups)

    def with_backups(self, found: InBackups) -> "Findings":
        counts = self.counts.copy()
        if found.looked_in:
            counts[Place.BACKUPS] = len(found.holding)
        problem = " ".join(filter(None, (self.problem, found.problem)))
        return Findings(counts, problem or None, found)


@dataclass(frozen=True, slots=True)
class Inspection:
    checks: tuple[Check, ...]
    problem: str | None
    # Worth knowing, although it does not change the answer.
    remark: str | None = None
    # The file names of the backups that hold it.
    backups: tuple[str, ...] = ()

    @property
    def found(self) -> int:
        return sum(check.after for check in self.checks)

    @property
    def verified(self) -> bool:
        """Nothing was found, and everything could be read."""
        return not self.found and not self.problem


def find_phrase(vault: Vault, phrase: str, progress: Progress | None = None) -> Inspection:
    """Is this anywhere in the vault? Case, accents and punctuation do not matter."""
    text = tidy_text(phrase, "phrase", LONGEST_QUOTE)
    if not text:
        raise InvalidInputError(tr("Type the phrase to look for."))
    form = normal_form(text)
    needles = Needles(phrases=frozenset([form])) if form else Needles(signs=text)
    progress = progress or Progress()
    findings, remark = find_needles(vault, needles, progress), None
    in_vault = any(count for place, count in findings.counts.items() if place is not Place.BACKUPS)
    if holding := findings.backups.holding:
        remark = _in_backups(holding, alone=not in_vault)
    elif form and not in_vault:
        with vault.read() as tx:
            remark = _inside_words(tx, form, progress)
    return Inspection(checks_of(None, findings.counts), findings.problem, remark, tuple(holding))


def find_needles(vault: Vault, needles: Needles, progress: Progress) -> Findings:
    """In every place: the vault, its backups and its unfinished erasures."""
    with vault.write() as tx:
        findings = look_in_vault(vault, tx, needles, frozenset(), tr("Searching"), progress)
        own = own_values(tx.connection)
    jobs, matcher = JobFiles(vault), Matcher(needles)
    for job in map(jobs.load, jobs.ids()):
        sought = (job["needles"], job.get("known") or {})
        texts = (
            text for one in sought for key in ("phrases", "words") for text in one.get(key, ())
        )
        if any(map(matcher.found, texts)):
            findings.counts[Place.UNFINISHED_ERASURES] += 1
    # Agents need not wait for this.
    return findings.with_backups(search_backups(vault, needles, own, tr("Searching"), progress))


def look(
    vault: Vault,
    tx: Transaction,
    needles: Needles,
    erased_ids: frozenset[str],
    stage: str,
    progress: Progress,
    allowance: Allowance | None = None,
) -> Findings:
    """In the vault and in its backups."""
    findings = look_in_vault(vault, tx, needles, erased_ids, stage, progress, allowance)
    own = own_values(tx.connection)
    return findings.with_backups(search_backups(vault, needles, own, stage, progress))


def look_in_vault(
    vault: Vault,
    tx: Transaction,
    needles: Needles,
    erased_ids: frozenset[str],
    stage: str,
    progress: Progress,
    allowance: Allowance | None = None,
    losing_vectors: frozenset[str] = frozenset(),
    *,
    with_orphans: bool = False,
    counts_only: bool = False,
    reader: Reader | None = None,
) -> Findings:
    """`tx` holds the write lock, so that tables and files are seen in one state.

    With `counts_only`, a page that is not authentic is searched all the same, but not reported.
    """
    if allowance is None and erased_ids:
        # What will not count after the erasure must not count before it.
        allowance = allowance_beforehand(vault, tx, needles, erased_ids)
    progress.report(tr("{stage} the tables", stage=stage))
    own = own_values(tx.connection)
    judge = Judge(Matcher(needles), own)
    tick = partial(progress.report, tr("{stage} the tables", stage=stage))
    scanning = scanning_files(vault, needles, own, authenticate=not counts_only, reader=reader)
    with scanning as wait_for_files:
        counts = inspect_tables(tx.connection, judge, erased_ids, tick, losing_vectors)
        counts[Place.SEARCH] = _search_results(tx, judge.matcher)
        if with_orphans:
            counts |= orphans(tx.connection)
        briefs = inspect_brief_files(tx.connection, needles, allowance)
        files = wait_for_files(
            partial(progress.report, tr("{stage} the decrypted files", stage=stage))
        )
    return Findings(counts + files.counts + briefs.counts, files.problem or briefs.problem)


def checks_of(
    before: Counter[Place] | None, after: Counter[Place], places: Iterable[Place] = Place
) -> tuple[Check, ...]:
    return tuple(
        Check(place, PLACE_LABELS[place], None if before is None else before[place], after[place])
        for place in places
        if place not in _LISTED_ONLY_WHEN_FOUND
        or after[place]
        or (before and before[place])
        # A count of nought says that there are backups, and that they were read.
        or (place is Place.BACKUPS and place in after)
    )


def _in_backups(names: list[str], *, alone: bool) -> str:
    hold = f"{the_backups(names)} {'holds' if len(names) == 1 else 'hold'} it"
    if alone:
        return f"{hold}, although the vault itself does not. {delete_them(names)} to be rid of it."
    return f"{hold} too. Forgetting it cleans the backups as well."


def _inside_words(tx: Transaction, form: str, progress: Progress) -> str | None:
    """Ann is not in “planning”, but whoever typed half a word should not be misled."""
    tick = partial(progress.report, tr("Looking inside longer words"))
    if rows := rows_with_letters(tx.connection, form, own_values(tx.connection), tick):
        return tr(
            "The same letters do occur inside longer words, in {records}. If you typed part of a "
            "word, try the whole word.",
            records=wording.counted(rows, "record"),
        )
    return None


def _search_results(tx: Transaction, matcher: Matcher) -> int:
    """Asks the real search. Longer needles come first, as they are the more telling."""
    needles = (matcher.needles.phrases | matcher.needles.words) - matcher.inside_kept
    asked = sorted(needles, key=lambda one: (-len(one), one))[:_MOST_SEARCHED]
    return tx.listing.count(AnyOf(tuple(Terms(tuple(one.split())) for one in asked)))
