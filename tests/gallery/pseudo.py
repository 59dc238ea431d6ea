"""An invented language, which shows what translators cannot reach and what has no room to grow."""

import gettext
import math
import re

OPEN, CLOSE = "⟦", "⟧"
_GROWTH = 0.3
_PLACEHOLDER = re.compile(r"\{[^}]*\}")


class PseudoTranslations(gettext.NullTranslations):
    def gettext(self, message):
        extra = math.ceil(len(_PLACEHOLDER.sub("", message)) * _GROWTH) - 2
        # In short words, as a real language can wrap.
        return OPEN + message + ("~~~~~ " * extra)[: max(extra, 0)] + CLOSE

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)
