"""Looks in a file of conversations, which is streamed and may be very large."""

from collections.abc import Iterator

from app.exchange.readers.conversations import open_conversations
from app.exchange.transcript import Transcript
from app.forgetting.sources import raw
from app.forgetting.sources.checks import MOST_MEGABYTES_LATER, Obstacle, ObstacleError
from app.forgetting.sources.spots import Spot, SpotKind
from app.forgetting.sources.surveyed import Survey
from app.forgetting.sources.text_file import as_obstacle, real_path, size_of
from app.forgetting.sources.trail import OPENING_MESSAGES
from app.forgetting.tombstones import Tombstones
from app.progress import Progress
from app.review.detectors import sentences
from app.translation import tr


def survey_conversations(survey: Survey, budget: raw.Budget, progress: Progress) -> Survey:
    """Reading them says which hold it; the bytes also have other branches and tools' output."""
    file = real_path(survey.path)
    size = size_of(file)
    has_words = bool(survey.matcher.needles.phrases)
    if has_words:
        members = raw.streams_holding(file, survey.matcher, budget, progress)
        survey.spots += [Spot(file, SpotKind.TEXT, member=member) for member in members]
        if not survey.spots:
            return survey
    if size > MOST_MEGABYTES_LATER * 2**20:
        survey.obstacle = Obstacle.TOO_LARGE
        return survey
    try:
        refs = list(_refs_holding(survey, budget, progress))
    except ObstacleError as error:
        survey.obstacle = error.obstacle
        return survey
    if refs:
        survey.spots = [Spot(file, SpotKind.MEMORY, key=ref) for ref in refs]
    elif survey.trail.phrases and not has_words:
        survey.obstacle = Obstacle.NO_WORDS
    return survey


def _refs_holding(survey: Survey, budget: raw.Budget, progress: Progress) -> Iterator[str | None]:
    with as_obstacle():
        opened = open_conversations(survey.path)
        if opened is None:
            raise ObstacleError(Obstacle.DAMAGED)
        quiet = Progress(lambda *_: progress.report(tr("Looking in the source")))
        for transcript in opened.read(quiet):
            budget.spend(sum(len(turn.text) for turn in transcript.turns))
            if _was_erased(transcript, survey.recogniser.tombstones) or _says_it(
                transcript, survey
            ):
                yield transcript.ref


def _was_erased(transcript: Transcript, tombstones: Tombstones) -> bool:
    texts = [turn.text for turn in transcript.turns[:OPENING_MESSAGES]]
    said = [text[start:end] for text in texts for start, end in sentences(text)]
    return any(map(tombstones.was_imported, [transcript.ref or "", *said]))


def _says_it(transcript: Transcript, survey: Survey) -> bool:
    has_words = survey.matcher.needles.phrases
    finds = survey.matcher.found if has_words else survey.recogniser.tombstones.sentences_in
    return any(finds(turn.text) for turn in transcript.turns)
