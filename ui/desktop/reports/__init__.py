"""Reports about people, and checking the signature of a saved file."""

from ui.desktop.reports.person_dialog import open_person_report
from ui.desktop.reports.signature_dialog import open_signature_check, open_signature_check_locked
from ui.desktop.reports.subject_dialog import open_subject_check

__all__ = [
    "open_person_report",
    "open_signature_check",
    "open_signature_check_locked",
    "open_subject_check",
]
