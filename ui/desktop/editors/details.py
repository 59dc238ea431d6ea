"""The fields that memories and relations share. Each group writes itself into a proposal."""

from dataclasses import replace
from datetime import date

from PySide6.QtWidgets import QCheckBox, QLineEdit, QVBoxLayout, QWidget

from app.review.proposal import Proposal
from app.vocabulary import Authority, Certainty, Kind
from ui.desktop.editors.exceptions import ExceptionsField
from ui.desktop.editors.fields import Choice, OptionalDay, TextBox
from ui.desktop.editors.milestone_field import MilestoneField
from ui.desktop.widgets import Label, Text, labelled, side_by_side, stacked

_KINDS = {
    Kind.FACT: "Fact",
    Kind.PREFERENCE: "Preference",
    Kind.DECISION: "Decision",
    Kind.CONSTRAINT: "Constraint",
    Kind.OPEN_LOOP: "Open loop: still to do",
    Kind.EPISODE: "Episode: what was tried",
}
_CERTAINTIES = {
    Certainty.FIRM: "Settled",
    Certainty.PROPOSED: "Proposed, not approved",
    Certainty.CONSIDERED: "Only considered",
    Certainty.UNVERIFIED: "Not verified",
}
AUTHORITIES = {
    Authority.POLICY: "A policy",
    Authority.DECISION: "A decision",
    Authority.STATEMENT: "Something someone said",
    Authority.DRAFT: "A draft",
}
_TRIGGERS_HINT = (
    "With commas between them: a topic (charts), files (tests/*), a day (2031-03-25), "
    "“session start” or “on request”."
)


def _joined(triggers: tuple[str, ...]) -> str:
    return ", ".join(triggers)


def _column(owner: QWidget, *widgets: QWidget) -> QVBoxLayout:
    column = QVBoxLayout(owner)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(10)
    for widget in widgets:
        column.addWidget(widget)
    return column


class Qualities(QWidget):
    def __init__(self, start: Proposal, today: date) -> None:
        super().__init__()
        self.kind = Choice(_KINDS, start.kind)
        self.certainty = Choice(_CERTAINTIES, start.certainty)
        self.exceptions = ExceptionsField(start.exceptions, today)
        choices = side_by_side(labelled("Kind", self.kind), labelled("Certainty", self.certainty))
        _column(self, choices, self.exceptions)

    def written_into(self, proposal: Proposal) -> Proposal:
        return replace(
            proposal,
            kind=self.kind.chosen(),
            certainty=self.certainty.chosen(),
            exceptions=self.exceptions.cases(),
        )


class MoreFields(QWidget):
    """A quote is a record of what was said, so it can be given only when adding."""

    def __init__(
        self, start: Proposal, today: date, *, adding: bool, value_name: str = "Value"
    ) -> None:
        super().__init__()
        self.attribute = QLineEdit(start.attribute or "", placeholderText="Such as “launch date”")
        self.value = QLineEdit(start.value or "", placeholderText="Such as “29 November”")
        self.authority = Choice(AUTHORITIES, start.authority)
        self.milestone = MilestoneField(start.milestone or "")
        self.said_on = OptionalDay("Said on", start.said_at, today)
        self.ends_on = OptionalDay("Ends on", start.expires, today)
        self.link = QLineEdit(start.link or "", placeholderText="A document’s path or address")
        self._triggers = start.triggers
        self.triggers = QLineEdit(_joined(start.triggers), placeholderText="At session start")
        self.triggers.setAccessibleDescription(_TRIGGERS_HINT)
        self.pinned = QCheckBox("Pinned: it never fades")
        self.pinned.setChecked(start.pinned)
        self.sensitive = QCheckBox("Sensitive")
        self.sensitive.setChecked(start.sensitive)
        self.quote = TextBox("", "The words as they were said or written", 2) if adding else None
        self.exact = side_by_side(
            labelled("Attribute", self.attribute), labelled(value_name, self.value)
        )
        self.ends_with = labelled("Ends with milestone", self.milestone)
        column = _column(
            self,
            self.exact,
            side_by_side(labelled("Authority", self.authority), self.ends_with),
            side_by_side(self.said_on, self.ends_on),
            labelled("Link", self.link),
            stacked(
                labelled("Comes up in a brief", self.triggers),
                Label(_TRIGGERS_HINT, Text.MUTED),
                spacing=2,
            ),
            side_by_side(self.pinned, self.sensitive),
        )
        if self.quote:
            column.addWidget(labelled("Quote", self.quote))

    def written_into(self, proposal: Proposal) -> Proposal:
        return replace(
            proposal,
            attribute=self.attribute.text() or None,
            value=self.value.text() or None,
            authority=self.authority.chosen(),
            milestone=self.milestone.text() or None,
            said_at=self.said_on.moment(),
            expires=self.ends_on.moment(),
            link=self.link.text() or None,
            triggers=self._typed_triggers(),
            pinned=self.pinned.isChecked(),
            sensitive=self.sensitive.isChecked(),
            quote=(self.quote.text() or None) if self.quote else None,
        )

    def _typed_triggers(self) -> tuple[str, ...]:
        """Left untouched, one that has a comma in it stays whole."""
        typed = self.triggers.text()
        if typed == _joined(self._triggers):
            return self._triggers
        return tuple(filter(None, map(str.strip, typed.split(","))))
