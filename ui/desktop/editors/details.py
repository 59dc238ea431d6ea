"""The fields that memories and relations share. Each group writes itself into a proposal."""

from dataclasses import replace
from datetime import date

from PySide6.QtWidgets import QCheckBox, QLineEdit, QVBoxLayout, QWidget

from app.review.proposal import Proposal
from app.translation import tr
from app.vocabulary import Authority, Certainty, Kind
from ui.desktop.editors.exceptions import ExceptionsField
from ui.desktop.editors.fields import Choice, OptionalDay, TextBox
from ui.desktop.editors.milestone_field import MilestoneField
from ui.desktop.widgets import Label, Text, column_in, labelled, side_by_side, stacked

_KINDS = {
    Kind.FACT: tr("Fact"),
    Kind.PREFERENCE: tr("Preference"),
    Kind.DECISION: tr("Decision"),
    Kind.CONSTRAINT: tr("Constraint"),
    Kind.OPEN_LOOP: tr("Open loop: still to do"),
    Kind.EPISODE: tr("Episode: what was tried"),
}
_CERTAINTIES = {
    Certainty.FIRM: tr("Settled"),
    Certainty.PROPOSED: tr("Proposed, not approved"),
    Certainty.CONSIDERED: tr("Only considered"),
    Certainty.UNVERIFIED: tr("Not verified"),
}
AUTHORITIES = {
    Authority.POLICY: tr("A policy"),
    Authority.DECISION: tr("A decision"),
    Authority.STATEMENT: tr("Something someone said"),
    Authority.DRAFT: tr("A draft"),
}
_TRIGGERS_HINT = tr(
    "With commas between them: a topic (charts), files (tests/*), a day (2031-03-25), “session "
    "start” or “on request”."
)


def _joined(triggers: tuple[str, ...]) -> str:
    return ", ".join(triggers)


def _column(owner: QWidget, *widgets: QWidget) -> QVBoxLayout:
    column = column_in(owner)
    for widget in widgets:
        column.addWidget(widget)
    return column


class Qualities(QWidget):
    def __init__(self, start: Proposal, today: date) -> None:
        super().__init__()
        self.kind = Choice(_KINDS, start.kind)
        self.certainty = Choice(_CERTAINTIES, start.certainty)
        self.exceptions = ExceptionsField(start.exceptions, today)
        choices = side_by_side(
            labelled(tr("Kind"), self.kind), labelled(tr("Certainty"), self.certainty)
        )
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

    def __init__(self, start: Proposal, today: date, *, adding: bool, value_name: str) -> None:
        super().__init__()
        self.attribute = QLineEdit(
            start.attribute or "", placeholderText=tr("Such as “launch date”")
        )
        self.value = QLineEdit(start.value or "", placeholderText=tr("Such as “29 November”"))
        self.authority = Choice(AUTHORITIES, start.authority)
        self.milestone = MilestoneField(start.milestone or "")
        self.said_on = OptionalDay(tr("Said on"), start.said_at, today)
        self.ends_on = OptionalDay(tr("Ends on"), start.expires, today)
        self.link = QLineEdit(start.link or "", placeholderText=tr("A document’s path or address"))
        self._triggers = start.triggers
        self.triggers = QLineEdit(_joined(start.triggers), placeholderText=tr("At session start"))
        self.triggers.setAccessibleDescription(_TRIGGERS_HINT)
        self.pinned = QCheckBox(tr("Pinned: it never fades"))
        self.pinned.setChecked(start.pinned)
        self.sensitive = QCheckBox(tr("Sensitive"))
        self.sensitive.setChecked(start.sensitive)
        self.quote = (
            TextBox("", tr("The words as they were said or written"), 2) if adding else None
        )
        self.exact = side_by_side(
            labelled(tr("Attribute"), self.attribute), labelled(value_name, self.value)
        )
        self.ends_with = labelled(tr("Ends with milestone"), self.milestone)
        column = _column(
            self,
            self.exact,
            side_by_side(labelled(tr("Authority"), self.authority), self.ends_with),
            side_by_side(self.said_on, self.ends_on),
            labelled(tr("Link"), self.link),
            stacked(
                labelled(tr("Comes up in a brief"), self.triggers),
                Label(_TRIGGERS_HINT, Text.MUTED),
                spacing=2,
            ),
            side_by_side(self.pinned, self.sensitive),
        )
        if self.quote:
            column.addWidget(labelled(tr("Quote"), self.quote))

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
