"""A project whose brief is written to a file, and a hand that edits it."""

from app.beliefs.directory import find_entity
from app.beliefs.views import memory_views
from app.briefs.files import start_writing
from app.briefs.files.managing import check_files
from app.review.inbox import waiting_from
from app.vocabulary import Kind
from tests.support.vaults import add

DECISION = "We print on recycled paper"
RULE = "Reports use metric units"
FACT = "The launch is on 15 November"


class Index:
    def __init__(self, vault, folder, existing=None):
        self.vault = vault
        folder.mkdir()
        if existing is not None:
            (folder / "INDEX.md").write_bytes(existing)
        self.decision = self.add(DECISION, kind=Kind.DECISION)
        self.rule = self.add(RULE, kind=Kind.CONSTRAINT)
        self.fact = self.add(FACT)
        self.project_id = find_entity(vault, "Cedar").id
        self.path = start_writing(vault, self.project_id, folder)

    @property
    def text(self):
        return self.path.read_text("utf-8")

    def add(self, statement, person=None, **fields):
        return add(self.vault, statement, person, project="Cedar", **fields)

    def change(self, old, new):
        assert old in self.text
        self.path.write_text(self.text.replace(old, new), "utf-8")

    def append(self, text):
        self.path.write_text(self.text + text, "utf-8")

    def check(self):
        [view] = check_files(self.vault)
        return view

    def waiting(self):
        self.check()
        return memory_views(self.vault, waiting_from(self.vault))
