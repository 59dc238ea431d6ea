"""Checking the vault for damage, open or locked."""

from ui.desktop.doctor.locked import open_doctor_locked
from ui.desktop.doctor.unlocked import open_doctor

__all__ = ["open_doctor", "open_doctor_locked"]
