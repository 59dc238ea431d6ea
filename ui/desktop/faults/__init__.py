"""What the window does about a failure that nobody foresaw."""

from ui.desktop.faults.dialog import FaultDialog
from ui.desktop.faults.watch import FaultWatch

__all__ = ["FaultDialog", "FaultWatch"]
