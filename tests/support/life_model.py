"""What a vault should hold after each decision, in plain values. It shares no product code."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from itertools import count


@dataclass(frozen=True)
class Belief:
    # No other belief has it, nor any other wording of this one.
    word: str
    project: str | None = None
    person: str | None = None
    kind: str = "fact"
    # It gives the venue, and so disagrees with any other that does.
    contested: bool = False
    sensitive: bool = False
    pinned: bool = False
    last_day: date | None = None
    # It ends with its project's one milestone.
    staged: bool = False
    exception: str | None = None
    exception_last_day: date | None = None
    replaces: int | None = None
    status: str = "pending"
    # When its milestone or project ended it.
    ended_at: datetime | None = None
    version: int = 0

    def holds(self, at):
        return self.status == "current" and not is_over(self.last_day, at)

    def exceptions(self, at):
        ended = is_over(self.exception_last_day, at)
        return [self.exception] if self.exception and not ended else []


@dataclass(frozen=True)
class Project:
    closed_at: datetime | None = None
    version: int = 0


@dataclass(frozen=True)
class Grant:
    # None stands for personal memories.
    scopes: tuple[str | None, ...]
    sensitive: bool

    def covers(self, belief):
        return belief.project in self.scopes and (self.sensitive or not belief.sensitive)


def is_over(last_day, at):
    return last_day is not None and last_day < at.astimezone().date()


class Life:
    """Beliefs are known by number, and projects by name."""

    def __init__(self, projects, now):
        self.now = now
        self.records = dict.fromkeys(projects, Project())
        self.completed = dict.fromkeys(projects)
        self.snapshots = []
        self.steps = []
        self._numbers = count(1)
        self.begin()

    @property
    def beliefs(self):
        return {key: one for key, one in self.records.items() if isinstance(one, Belief)}

    def having(self, *statuses):
        return [key for key, one in self.beliefs.items() if one.status in statuses]

    def believed_at(self, at):
        then = next(beliefs for since, beliefs in reversed(self.snapshots) if since <= at)
        return {key: one for key, one in then.items() if key in self.records and one.holds(at)}

    def begin(self):
        self.now += timedelta(minutes=1)
        self._before, self._completed_before = dict(self.records), dict(self.completed)

    def end(self, *, undoable):
        """Returns the records that changed."""
        changed = {
            key: (self._before.get(key), self.records.get(key))
            for key in self._before | self.records
            if self._before.get(key) != self.records.get(key)
        }
        if undoable:
            stages = self._completed_before.items()
            self.steps.append((changed, {p: at for p, at in stages if at != self.completed[p]}))
        self.snapshots.append((self.now, self.beliefs))
        return list(changed)

    def change(self, key, **fields):
        self.records[key] = replace(self.records[key], version=next(self._numbers), **fields)

    def propose(self, belief):
        key = next(self._numbers)
        self.records[key] = belief
        return key

    def approve(self, key):
        self._make_current(key)
        if (old := self.records[key].replaces) in self.having("current"):
            self.change(old, status="superseded")

    def edit(self, key, **fields):
        self.change(key, **fields)
        self._expire(key)

    def reinstate(self, key):
        belief = self.records[key]
        self.change(
            key,
            status="current",
            last_day=None if is_over(belief.last_day, self.now) else belief.last_day,
            staged=belief.staged and not self.completed[belief.project],
            ended_at=None,
        )

    def tidy(self):
        for key in self.having("current"):
            self._expire(key)

    def ending_with_milestone(self, project):
        return [key for key in self._current_in(project) if self.records[key].staged]

    def ending_with_project(self, project):
        return [
            key
            for key, one in self._current_in(project).items()
            if one.staged or not (one.pinned or one.kind == "decision")
        ]

    def complete(self, project, keep):
        self._end_all(self.ending_with_milestone(project), keep)
        self.completed[project] = self.now

    def reopen_milestone(self, project):
        since, self.completed[project] = self.completed[project], None
        self._bring_back(project, since, staged_only=True)

    def close(self, project, keep):
        self._end_all(self.ending_with_project(project), keep)
        self.change(project, closed_at=self.now)

    def reopen_project(self, project):
        self._bring_back(project, self.records[project].closed_at, staged_only=False)
        self.change(project, closed_at=None)

    def forget(self, key):
        del self.records[key]
        self.steps.clear()

    def undo(self):
        """False when something that the last step touched has changed since."""
        changed, completed = self.steps.pop()
        if any(self.records.get(key, after) != after for key, (_, after) in changed.items()):
            return False
        for key, (before, _) in changed.items():
            if before is None:
                del self.records[key]
            else:
                self.records[key] = before
        self.completed |= completed
        return True

    def _current_in(self, project):
        current = {key: self.records[key] for key in self.having("current")}
        return {key: one for key, one in current.items() if one.project == project}

    def _make_current(self, key):
        self.change(key, status="current", ended_at=None)
        self._expire(key)

    def _expire(self, key):
        belief = self.records[key]
        if belief.status != "current":
            return
        if is_over(belief.last_day, self.now):
            self.change(key, status="expired")
        elif belief.staged and self.completed[belief.project]:
            self.change(key, status="expired", ended_at=self.completed[belief.project])

    def _end_all(self, keys, keep):
        for key in keys:
            if key not in keep:
                self.change(key, status="expired", ended_at=self.now)
            elif self.records[key].staged:
                self.change(key, staged=False)

    def _bring_back(self, project, since, *, staged_only):
        for key in self.having("expired"):
            one = self.records[key]
            if (one.project, one.ended_at) == (project, since) and (one.staged or not staged_only):
                self._make_current(key)
