"""Shows one page of the manual, in the window's own type and colours."""

import re
from html import escape
from importlib.resources import files
from string import Template

from PySide6.QtCore import QEvent, Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QImageReader, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from app import manual
from app.errors import NotFoundError
from app.translation import tr
from ui.desktop.theme import colour

_SCHEME = "manual"
_FROM_THE_TOP = re.compile(r'<(?:img src|a href)="(?!\w+:)')
_MARGIN = 28
_WIDEST_TEXT = 860


class Reader(QTextBrowser):
    """Qt keeps the way back and forward. Pages and pictures come only from the manual's folder."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Page of the manual"))
        self.setOpenLinks(False)
        # A bar that came and went would change the width, and so redraw the page for ever.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.document().setDocumentMargin(_MARGIN)
        self._redraw = QTimer(self, singleShot=True, interval=60)
        self._redraw.timeout.connect(self._show_again)
        self.anchorClicked.connect(self._follow)
        # `source` still has the page before while Qt tells of the next.
        self.place = QUrl()
        self.sourceChanged.connect(self._note_place)
        self._dress()

    @property
    def page(self) -> str:
        return self.place.path().removeprefix("/")

    def open_page(self, path: str, anchor: str = "") -> None:
        place = QUrl(f"{_SCHEME}:/{path}")
        if anchor:
            place.setFragment(anchor)
        self.setSource(place, QTextDocument.ResourceType.HtmlResource)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        path = QUrl(name).path().removeprefix("/")
        is_picture = kind == QTextDocument.ResourceType.ImageResource.value
        return self._picture(path) if is_picture else self._html(path)

    def _html(self, path: str) -> str:
        try:
            html = manual.page(path).html
        except NotFoundError as error:
            return f"<p>{escape(str(error))}</p>"
        # Qt would look for pictures and other pages beside this one.
        html = _FROM_THE_TOP.sub(r"\g<0>/", html)
        # It would also put the spacing of lines under a picture.
        return html.replace("<p><img", '<p class="picture"><img')

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Long lines are hard to follow, so a wide window gets margins.
        spare = max(0, self.width() - _WIDEST_TEXT) // 2
        self.setViewportMargins(spare, 0, spare, 0)
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._redraw.start()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.page:
            self._redraw.start()

    def _note_place(self, place: QUrl) -> None:
        self.place = place

    def _follow(self, link: QUrl) -> None:
        # Qt has completed the link with the scheme of the page that it stands on.
        if link.scheme() in ("", _SCHEME) and manual.is_page(link.path()):
            self.open_page(link.path().removeprefix("/"), link.fragment())
        elif link.scheme() == "https":
            QDesktopServices.openUrl(link)

    def _picture(self, path: str) -> QImage:
        """Qt would scale it roughly, and anew at each paint."""
        picture = QImageReader(str(manual.manual_folder() / path)).read()
        room, sharpness = self.viewport().width() - 2 * _MARGIN - 2, self.devicePixelRatioF()
        if not picture.isNull():
            width = round(min(picture.width(), max(room, 1)) * sharpness)
            picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(sharpness)
        return picture

    def _dress(self) -> None:
        sheet = Template((files("resources") / "theme" / "manual.css").read_text("utf-8"))
        inks = {name: colour(name).name() for name in sheet.get_identifiers()}
        self.document().setDefaultStyleSheet(sheet.substitute(inks))

    def _show_again(self) -> None:
        """For other colours or another width. What was at the top stays there."""
        top = self.cursorForPosition(self.viewport().rect().topLeft())
        position, bar = top.position(), self.verticalScrollBar()
        scrolled = bar.value() > 0
        self._dress()
        self.document().clear()
        self.document().setHtml(self._html(self.page))
        top.setPosition(min(position, self.document().characterCount() - 1))
        bar.setValue(bar.value() + self.cursorRect(top).top() if scrolled else 0)
