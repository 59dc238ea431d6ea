"""One pass over the conversations of a file, a zip or a folder."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path

from app.exchange.readers.conversations import chatgpt, claude_ai, messages
from app.exchange.readers.conversations.detection import NothingToReadError, detect
from app.exchange.readers.conversations.findings import Findings, Remark
from app.exchange.readers.conversations.growing import SESSIONS, read_session
from app.exchange.readers.conversations.places import Place, TooLargeError, files_in, places_in
from app.exchange.readers.conversations.values import label_of
from app.exchange.readers.refusal import CannotImportError
from app.exchange.reading import Problem
from app.exchange.transcript import Bookmark, Transcript
from app.progress import Progress
from app.translation import tr
from store.errors import InvalidInputError
from store.vocabulary import SourceFormat

BookmarkOf = Callable[[Path], Bookmark | None]

_STAGE = tr("Reading conversations")
_CAUSES_NAMED = 3


def refusal(path: Path, cause: str) -> InvalidInputError:
    return CannotImportError(path, cause)


def named(way: tuple[str, ...], message: str) -> str:
    """Says which file of several a message is about."""
    file = "/".join(label_of(name) or "" for name in way)
    return tr("In “{file}”: {message}", file=file, message=message) if way else message


class ConversationReading:
    """Iterate for the Transcripts. `problems` and `notes` are complete when that has ended."""

    def __init__(
        self, path: Path, format_: SourceFormat, progress: Progress, bookmark_of: BookmarkOf
    ) -> None:
        self.path = path
        self.format = format_
        self.problems: list[Problem] = []
        self.notes: list[str] = []
        self._progress = progress
        self._bookmark_of = bookmark_of
        self._remarks: Counter[Remark] = Counter()
        # In bytes: read so far, the end of the present file, and the end of the last.
        self._done = self._file_end = self._total = 0

    def __iter__(self) -> Iterator[Transcript]:
        self.problems.clear()
        self.notes.clear()
        self._remarks.clear()
        files = self._files()
        self._done, self._total = 0, sum(size for _, size in files)
        given = False
        for path, size in files:
            self._file_end = self._done + size
            for transcript in self._file(path):
                given = True
                yield transcript
            self._advance(size)
        self.notes += [each.value.format(self._remarks[each]) for each in Remark if self._has(each)]
        if not (given or self._has(Remark.SUBAGENT) or self._has(Remark.UNWRITTEN)):
            raise refusal(self.path, self._why_nothing())

    def _has(self, remark: Remark) -> bool:
        return self._remarks[remark] > 0

    def _files(self) -> list[tuple[Path, int]]:
        try:
            if self.path.is_dir():
                return files_in(self.path, self._progress)
            return [(self.path, self.path.stat().st_size)]
        except InvalidInputError as error:
            raise refusal(self.path, str(error)) from None
        except OSError as error:
            raise refusal(
                self.path, tr("It could not be read: {cause}.", cause=error.strerror)
            ) from None

    def _advance(self, count: int) -> None:
        self._done = min(self._done + count, self._file_end)
        self._progress.report(_STAGE, self._done, self._total)

    def _file(self, path: Path) -> Iterator[Transcript]:
        way = () if path == self.path else (path.relative_to(self.path).as_posix(),)
        try:
            with closing(places_in(path, self._advance)) as places:
                for place in places:
                    yield from self._place(path, place, (*way, *place.inside))
        except InvalidInputError as error:
            if not way:
                raise refusal(path, str(error)) from None
            self.problems.append(Problem(1, named(way, str(error))))

    def _place(self, path: Path, place: Place, way: tuple[str, ...]) -> Iterator[Transcript]:
        findings = Findings()
        try:
            for transcript in self._transcripts(path, place, findings):
                if transcript.turns or transcript.resumed:
                    yield transcript
                else:
                    findings.remark(Remark.EMPTY)
        except NothingToReadError:
            return
        except TooLargeError:
            raise
        except InvalidInputError as error:
            findings.problems.append(Problem(1, str(error)))
        except OSError as error:
            findings.problems.append(
                Problem(1, tr("It could not be read: {cause}.", cause=error.strerror))
            )
        self.problems += [
            Problem(each.line, named(way, each.message)) for each in findings.problems
        ]
        self._remarks += findings.remarks
        if findings.encoding_note:
            self.notes.append(named(way, findings.encoding_note))

    def _transcripts(self, path: Path, place: Place, findings: Findings) -> Iterable[Transcript]:
        found = detect(place, findings)
        if found is None:
            # Other files are skipped in silence, but not a part of an export that is damaged.
            name = (place.inside or (path.name,))[-1].rpartition("/")[2]
            if path != self.path or place.inside:
                del findings.problems[1 if name.startswith("conversations") else 0 :]
                findings.encoding_note = None
            return ()
        if found.format in SESSIONS:
            bookmark = self._bookmark_of(path) if place.file else None
            session = read_session(path, place, found, findings, bookmark)
            return (session,) if session else ()
        if found.format is SourceFormat.CHATGPT:
            return chatgpt.read(found.records, path, findings)
        if found.format is SourceFormat.CLAUDE_AI:
            return claude_ai.read(found.records, path, findings)
        return messages.read(found.records, path, findings, found.format)

    def _why_nothing(self) -> str:
        if not self.problems:
            what = tr("It holds no message that a person wrote or an assistant showed.")
            return " ".join([what, *self.notes])
        causes = [
            tr("Line {line}: {message}", line=each.line, message=each.message)
            for each in self.problems[:_CAUSES_NAMED]
        ]
        if more := len(self.problems) - len(causes):
            causes.append(tr("And {more:,} more.", more=more))
        return " ".join([tr("No message in it could be read."), *causes])
