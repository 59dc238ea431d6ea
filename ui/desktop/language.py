"""Which language the window speaks: the first of the system's that it has a catalogue for."""

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtWidgets import QApplication

from app.translation import use_language


def speak_the_owners_language(application: QApplication) -> None:
    """Before the screens are imported. Qt's own dialogs and the direction of reading follow."""
    locale = QLocale(use_language(QLocale.system().uiLanguages()))
    translator = QTranslator(application)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if translator.load(locale, "qtbase", "_", folder):
        application.installTranslator(translator)
    application.setLayoutDirection(locale.textDirection())
