"""Tells when a title, a heading or a file's name gives a forgotten fact away."""

from pathlib import Path

from app.forgetting.sources.checks import MARKDOWN_FORMATS
from app.forgetting.sources.marks import file_mark
from app.forgetting.sources.surveyed import Survey
from app.search.meaningful import meaningful_stems, meaningful_words
from store.words import normal_form, stem

# Programs name their notes with these, whatever is in them.
_STOCK_WORDS = "user feedback project reference memory note claude agents index"
_LONGEST_LABEL = 4


def retells(summary: str, own: set[str]) -> bool:
    """`own` has the stems that only the removed facts gave the note."""
    stems = meaningful_stems([summary])
    shared = stems & own
    return len(shared) > 1 or (len(shared) == 1 and len(stems) <= _LONGEST_LABEL)


def label_retells(survey: Survey, label: str, own: set[str]) -> bool:
    """A note called "Ida" says nothing of her bees, as long as the vault knows an Ida."""
    shared = {word for word in meaningful_words([label]) if stem(word) in own}
    shared -= set(_STOCK_WORDS.split())
    if len(shared) == 1:
        shared -= survey.recogniser.names_in_use(shared)
    return retells(label, set(map(stem, shared)))


def heading_retells(survey: Survey, heading: str, own: set[str]) -> bool:
    """Other facts may stand under it, so one word is too few where other memories use it."""
    if len(shared := meaningful_stems([heading]) & own) == 1:
        tombstones = survey.recogniser.tombstones
        with survey.recogniser.vault.read() as tx:
            # In a dry run they are still there.
            going = tx.index.terms_of(tx.memories.existing(tombstones.ids))
            for term, count in tx.index.document_counts(shared).items():
                if count > sum(term in terms for terms in going):
                    return False
    return label_retells(survey, heading, own)


def telling_files(survey: Survey) -> list[Path]:
    """The notes whose name has a forgotten name, or words that only a forgotten fact gave them."""
    if survey.format not in MARKDOWN_FORMATS:
        return []
    recogniser, said = survey.recogniser, meaningful_stems(survey.statements)
    names = [f" {name} " for name in survey.trail.names]
    held = {spot.file for spot in survey.spots}

    def tells(file: Path) -> bool:
        if recogniser.tombstones.buries(file_mark(recogniser.vault, file)):
            return True
        if any(name in f" {normal_form(file.stem)} " for name in names):
            return True
        if file not in held and file.name not in survey.trail.notes:
            return False
        return label_retells(survey, file.stem, said - staying_stems(survey, file))

    return list(filter(tells, survey.texts))


def staying_stems(survey: Survey, file: Path) -> set[str]:
    items = survey.items.get(file, ())
    return meaningful_stems(one.item.proposal.statement for one in items if not one.forgotten)
