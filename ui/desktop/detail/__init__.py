"""Everything about the selected memory, beside the list."""

from ui.desktop.detail.list_and_detail import ListAndDetail
from ui.desktop.detail.pane import DetailPane

__all__ = ["DetailPane", "ListAndDetail"]
