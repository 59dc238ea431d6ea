"""Hides quotations, code and addresses, so that nothing in them is cut or reworded."""

import re

from store.words import UNSTORABLE

# Hidden characters are swapped one for one with these, so every place in the text stays the same.
_FIRST = 0xF0000
HIDDEN = "\U000f0000-\U000ffffd"

ADDRESS = re.compile(r"\b[a-z]{2,10}://[^\s<>\"”`]{0,1500}[^\s<>\"”`.,;:!?)\]'’]")
PATH = re.compile(
    r"""(?<![^\s(`"'“‘])(?:
        (?:~|\.{1,2}|[A-Za-z]:)?[/\\][\w.*-]+(?:[/\\][\w.*-]+){0,30}[/\\]?
      | [\w.*-]{1,80}(?:/[\w.*-]{1,80}){0,30}/(?:\*{1,2}|[\w.*-]{0,80}\.[A-Za-z]\w{0,7})?
      | (?:src|app|lib|tests?|docs|scripts|packages|config|migrations|vendor)(?:/[\w.-]{1,80}){1,30}
      | [\w*.-]{0,80}\.(?:py|pyi|ts|tsx|jsx|rs|go|rb|java|kt|cpp|sql|md|rst|txt|toml|ya?ml|json|lock
            |csv|xlsx|docx|pdf|html|css|sh|ini|cfg|env|proto|tf|ipynb|tex)
      | [a-z*][\w*.-]{0,80}\.js
    )(?<!\.)(?=[.,;:!?)`"'”’]*(?:\s|$))""",
    re.VERBOSE,
)
_LITERAL = re.compile(
    "|".join(
        (
            r"(?<=`)[^`\s][^`\n]{0,300}(?=`(?!\w))",
            r"(?<=(?<!\w)\")[^\"\s][^\"\n]{0,300}?(?=\.?\"(?!\w))",
            r"(?<=[“„«])[^“”»\n]{1,300}?(?=\.?[”“»])",
            r"(?<=(?<!\w)['‘])\w(?:[^'’\n]|['’](?=\w)){0,300}?(?=\.?['’](?!\w))",
            ADDRESS.pattern,
            r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}",
            # Stops that end no sentence: "J. R. Hartley", and the Danish "3. maj".
            r"(?<=(?<!\w)[A-Z])\.(?=[A-Z]\.| [A-Z]\.)|(?<=[A-Z]\.[A-Z])\.(?= )",
            r"(?<=\d)\.(?= [a-zæøå])",
            r"\[…\]",
            f"[{HIDDEN}]",
        )
    )
)
# Blocks of code, quoted lines, and whole sentences that the gate has blanked.
_FENCE = re.compile(
    r"```.*?(?:```|\Z)|^>.*?$|(?:^|(?<=[.!?\]] ))\[…\](?=\.? [A-Z\[]|\.?$)",
    re.DOTALL | re.MULTILINE,
)
_MARKER = re.compile(r"^[ \t]{0,8}(?:[-*•–]|\(?\d{1,2}[.)]|[a-z]\))(?=[ \t])", re.MULTILINE)
_CONTROLS = re.compile(r"[\x01-\x08\x0b-\x1f\x7f]")

BULLET = "•"


def storable(text: str) -> str:
    return UNSTORABLE.sub("\ufffd", text)


class Shield:
    def __init__(self) -> None:
        self._hidden: dict[str, str] = {}
        self._shown: dict[int, str] = {}

    def hide(self, text: str) -> str:
        text = _CONTROLS.sub(" ", storable(text))
        return PATH.sub(self._swap, _LITERAL.sub(self._swap, text))

    def prose(self, text: str) -> str:
        """Hidden, with no blocks of code or quoted lines, and one kind of bullet."""
        text = _FENCE.sub(lambda block: "\n" * len(block[0]), text)
        return self.hide(_MARKER.sub(lambda marker: BULLET.ljust(len(marker[0])), text))

    def show(self, text: str) -> str:
        return text.translate(self._shown)

    def _swap(self, literal: re.Match[str]) -> str:
        for character in literal[0]:
            if character not in self._hidden:
                code = _FIRST + len(self._hidden)
                self._hidden[character], self._shown[code] = chr(code), character
        return "".join(map(self._hidden.__getitem__, literal[0]))
