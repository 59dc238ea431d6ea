"""What the dialogs that save a report share."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from app.translation import tr
from ui.desktop.widgets import choose_file_to_save

PAGE = {tr("Page to read and print (*.html)"): "html"}


def case_field(placeholder: str) -> QLineEdit:
    field = QLineEdit(placeholderText=placeholder)
    field.setAccessibleName(tr("Case reference"))
    field.setToolTip(tr("It is signed into the saved file. The vault does not keep it."))
    return field


def choose_report_file(
    parent: QWidget,
    title: str,
    name: str,
    on_chosen: Callable[[Path], object],
    suffixes: Mapping[str, str] = PAGE,
) -> None:
    """`suffixes` is by file filter. A page is what is offered first."""
    chooser = choose_file_to_save(parent, title, f"{name}.html", on_chosen, ";;".join(suffixes))
    chooser.selectNameFilter(next(iter(PAGE)))
    chooser.filterSelected.connect(lambda chosen: chooser.setDefaultSuffix(suffixes[chosen]))
