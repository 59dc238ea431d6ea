"""Finds passwords, keys and payment card numbers in text, and masks them.

Every field of every memory passes through here, so each finder begins with a cheap test that
ordinary sentences fail, and no pattern can backtrack far.
"""

import importlib
import re
from collections.abc import Iterable, Iterator
from functools import cache

from ahocorasick_rs import BytesAhoCorasick

from resources.words import word_lists
from store.words import Span

MASK = "••••••"


# Left out: detectors that match capitalised words (Artifactory), things that are no secret
# (addresses, any random string) or that are slow on long text (JWT, npm, OpenAI).
_VENDOR_DETECTORS = (
    "aws.AWSKeyDetector",
    "azure_storage_key.AzureStorageKeyDetector",
    "discord.DiscordBotTokenDetector",
    "github_token.GitHubTokenDetector",
    "gitlab_token.GitLabTokenDetector",
    "mailchimp.MailchimpDetector",
    "pypi_token.PypiTokenDetector",
    "sendgrid.SendGridDetector",
    "slack.SlackDetector",
    "square_oauth.SquareOAuthDetector",
    "stripe.StripeDetector",
    "telegram_token.TelegramBotTokenDetector",
    "twilio.TwilioKeyDetector",
)
_OTHER_KEYS = (
    r"sk-(?:ant|proj|svcacct|admin|or)-(?=[\w-]{0,80}[A-Z\d])[\w-]{20}",  # Anthropic, OpenAI
    r"sk-[A-Za-z\d]{32}",
    r"AIza[\w-]{35}|GOCSPX-[\w-]{28}|ya29\.[\w-]{30}",  # Google
    r"(?:hf|npm|gsk|whsec)_[A-Za-z\d]{30}",  # Hugging Face, npm, Groq, Stripe webhooks
    r"github_pat_\w{36}",
    r"[rs]k_test_[A-Za-z\d]{24}",
    r"AGE-SECRET-KEY-1[A-Z\d]{58}",
    r"(?<![_-])eyJ[\w-]{10,}+\.[\w-]{10,}+\.",  # JSON Web Token
)
# For bytes.translate. Looking for a run in the result is far quicker than a pattern.
_KEY_CHARACTERS = bytes(bool(re.match(rb"[A-Za-z0-9_/+-]", bytes([code]))) for code in range(256))
_DIGITS = bytes(code in b"0123456789" for code in range(256))
_LONG_RUN = b"\1" * 20
_AUTHORISATION = re.compile(
    r"(?:bearer|authorization: ?basic) ++(?=[\w.~+/-]{0,40}(?:\d|(?-i:[a-z][A-Z])))"
    r"([\w.~+/-]{15,}[\w+/-]=*)",
    re.IGNORECASE | re.ASCII,
)
_URL_PASSWORD = re.compile(r"://[^\s:/@]*+:([^\s/?]{1,256})@(?=[\w\[])")
# Without its last line, a key is taken to run to the end of the text.
_PRIVATE_KEY = re.compile(
    r"(?:-{1,5} ?)?BEGIN [A-Z\d ]{0,20}PRIVATE KEY"
    r"(?:.*?END [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?(?: ?-{1,5})?|.*)"
    r"|PuTTY-User-Key-File-\d(?:.*?Private-MAC: \w+|.*)",
    re.DOTALL,
)

_FEWEST_CARD_DIGITS = 14
_CARD = re.compile(
    # Not part of an identifier or a fraction. Looking ahead finds a card that follows a year.
    r"(?<![\w/-])(?<!\d\.)"
    r"(?=(\d{14,16}|\d{4}([ \xa0-])(?:\d{4}\2\d{4}\2\d{4}|\d{6}\2\d{4,5}))(?!-?\w))",
    re.ASCII,
)
_BANK_ACCOUNT_START = re.compile(r"\b[A-Z]{2}\d\d(?: [A-Z\d]{4})* $")
_CARD_ISSUER = re.compile(r"(?:4\d|5[0-5]|2[2-7]|35|6[0245])\d{14}|3[47]\d{13}|3[068]\d{12}")

# A value that says where the secret is, or stands in for it.
_STAND_IN = re.compile(
    r"[•*xX._…-]+|\$\{?[A-Z_]+\}?|\$[({].*|%\w+%|[<\[{(].*|[A-Z][A-Z\d]*(?:_[A-Z]+)+"
    r"|(?:~|\.{1,2})?/[\w.-]+/.*|[~.]/.*|\w+://.*|[\w.+-]+@[\w-]+\.[a-z.]+|\d{4}-\d\d-\d\d"
    r"|[a-z_]+(?:\.[a-z_]+)+(?:[(\[].*|\.[A-Z_]+)?|(?i:your)[_-].*"
)
_VALUE = re.compile(r"""["'`“„‘«]([^\n"`“”»]{1,200}?)["'`“”’»](?!\w)|(\S{1,200})""")
_REST_OF_WORD = re.compile(r"\S*")
_PLAIN_WORD = re.compile(r"[^\W\d_]+(?:['’/-][^\W\d_]+)*|\d+-[^\W\d_]+")
_PLAIN_WORDS = re.compile(r"([^\W\d_]++(?:[ -][^\W\d_]++){0,23}+)(?:[.!,;](?!\S)| *(?:\n|$))")
_WORD = re.compile(r"[^\W_]+")
_CUE_KINDS = ("password", "key", "pin", "loose")
_PIN = re.compile(r"\d{4,12}")


def holds_secret(text: str) -> bool:
    return any(_find(text))


def mask_secrets(text: str) -> str:
    """The text with each secret replaced by MASK. The result holds no secret."""
    # Masking one secret can lay bare another that touched it.
    while spans := sorted(_find(text)):
        pieces: list[str] = []
        position = 0
        for start, end in spans:
            if start >= position:
                pieces += (text[position:start], MASK)
            position = max(position, end)
        text = "".join(pieces) + text[position:]
    return text


def secrets_in(text: str) -> set[str]:
    return {text[start:end] for start, end in _find(text)}


def _find(text: str) -> Iterator[Span]:
    lowered, raw = text.lower(), text.encode(errors="replace")
    if "private key" in lowered or "putty-" in lowered:
        yield from (match.span() for match in _PRIVATE_KEY.finditer(text))
    if _LONG_RUN in raw.translate(_KEY_CHARACTERS):
        for anywhere, as_a_word in _key_patterns():
            if anywhere.search(text):
                yield from (match.span() for match in as_a_word.finditer(text))
    if "bearer" in lowered or "authorization" in lowered:
        yield from _real_values(_AUTHORISATION, text)
    if "://" in text:
        yield from _real_values(_URL_PASSWORD, text)
    if raw.translate(_DIGITS).count(1) >= _FEWEST_CARD_DIGITS:
        yield from (match.span(1) for match in _CARD.finditer(text) if _is_card(match))
    if _cue_hints().find_matches_as_indexes(lowered.encode(errors="replace")):
        # Letter for letter, as a pattern that ignores case sees the text.
        folded = text.replace("\u0130", "i").lower().replace("\u0131", "i").replace("\u017f", "s")
        for language in _languages():
            yield from language.find(text, folded)


@cache
def _key_patterns() -> list[tuple[re.Pattern[str], re.Pattern[str]]]:
    """Each as it is, which is ten times quicker to look for, and as it counts.

    Only detect-secrets' patterns are used: its detectors can send a key to its vendor.
    """
    patterns = [re.compile(pattern) for pattern in _OTHER_KEYS]
    for detector in _VENDOR_DETECTORS:
        module, name = detector.split(".")
        patterns += getattr(
            importlib.import_module(f"detect_secrets.plugins.{module}"), name
        ).denylist
    # A key starts a word, and is masked to the word's end even if the pattern stops short.
    word = r"(?:(?<![A-Za-z0-9])|(?<=/bot))(?:{})[\w-]*+"
    sources = ((one.pattern, one.flags & ~re.UNICODE | re.ASCII) for one in patterns)
    return [(re.compile(one, flags), re.compile(word.format(one), flags)) for one, flags in sources]


def _real_values(pattern: re.Pattern[str], text: str) -> Iterator[Span]:
    for match in pattern.finditer(text):
        if not _STAND_IN.fullmatch(match[1]) and match[1].lower() not in ("password", "pass"):
            yield match.span(1)


def _is_card(match: re.Match[str]) -> bool:
    digits = re.sub(r"\D", "", match[1])
    if not _CARD_ISSUER.fullmatch(digits) or not _passes_luhn(digits):
        return False
    # One long number in ten passes by chance, so the words before it have a say.
    lead = match.string[max(0, match.start() - 40) : match.start()]
    if _BANK_ACCOUNT_START.search(lead):
        return False
    before = _WORD.findall(lead.lower())[-4:]
    words = _words()
    return not words["card_cues"].isdisjoint(before) or words["number_labels"].isdisjoint(before)


def _passes_luhn(digits: str) -> bool:
    weighted = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return sum(sum(divmod(number, 10)) for number in weighted) % 10 == 0


@cache
def _words() -> dict[str, frozenset[str]]:
    """Each list, with the words of all languages joined."""
    joined: dict[str, frozenset[str]] = {}
    for language in word_lists("secrets"):
        for name, words in language.items():
            joined[name] = joined.get(name, frozenset()).union(words)
    return joined


@cache
def _cue_hints() -> BytesAhoCorasick:
    cues = (cue for kind in _CUE_KINDS for cue in _words()[f"{kind}_cues"])
    return BytesAhoCorasick({max(cue.split(), key=len).encode() for cue in cues})


def _any_of(phrases: Iterable[str], space: str = r"\ ") -> str:
    longest_first = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    return "|".join(space.join(map(re.escape, phrase.split())) for phrase in longest_first)


class _Prose:
    """Finds a cue ("password"), a link ("is") and a value that looks the part."""

    def __init__(self, words: dict[str, list[str]]) -> None:
        kinds = {kind: words[f"{kind}_cues"] for kind in _CUE_KINDS}
        cue = "|".join(f"(?P<{kind}>{_any_of(cues, '[ _-]?')})" for kind, cues in kinds.items())
        self._cue = re.compile(
            rf"(?:(?<![^\W_])|(?-i:(?<=[a-z])(?=[A-Z]))|(?=password))(?:{cue})(?![^\W_])",
            re.IGNORECASE,
        )
        # For text in lower case, and far quicker than the cue itself.
        every = _any_of((one.lower() for cues in kinds.values() for one in cues), "[ _-]?")
        self._hint = re.compile(rf"(?:{every})(?![^\W_])")
        sign = r"""["'*]{0,2}\s{0,9}(?::=|=>|[:=：]|\s[-–—]\s)(?:\*\*(?=\s))?\s{0,9}"""
        verb = rf"\s{{0,9}}(?<![^\W\d_](?=\w))(?:{_any_of(words['links'])})"
        filler = rf"(?:\ (?:{_any_of(words['fillers'])})){{0,2}}"
        link = rf"(?:{sign}|{verb}{filler}(?:{sign}|\s{{1,9}}))"
        word = rf"\ (?!(?:{_any_of(_words()['clause_starts'])})\ )[^\s:=,;]{{1,60}}(?<![.!?])"
        qualifier = rf"\ (?:{_any_of(words['qualifiers'])})(?:{word})"
        # Each way from a cue to a value, and whether it is direct enough for a plain word.
        self._leads = [
            (re.compile(link, re.IGNORECASE), True),
            *(
                (re.compile(rf"{qualifier}{{{count}}}{link}", re.IGNORECASE), count <= 3)
                for count in range(1, 7)
            ),
        ]
        self._loose_lead = re.compile(
            rf"{filler}(?:\ (?:{_any_of(words['loose_links'])}))?\ ", re.IGNORECASE
        )
        self._ordinary = _words()["ordinary"]
        self._endings = tuple(_words()["ordinary_endings"])

    def find(self, text: str, folded: str) -> Iterator[Span]:
        done = 0
        for cue in self._cues_in(text, folded):
            if cue.start() >= done and (span := self._secret_after(cue)):
                done = span[1]
                yield span

    def _cues_in(self, text: str, folded: str) -> Iterator[re.Match[str]]:
        at = 0
        while hint := self._hint.search(folded, at):
            at = hint.start() + 1
            if cue := self._cue.match(text, hint.start()):
                at = cue.end()
                yield cue

    def _secret_after(self, cue: re.Match[str]) -> Span | None:
        text = cue.string
        for pattern, direct in self._leads:
            if lead := pattern.match(text, cue.end()):
                phrase = direct and cue["password"] and self._phrase(text, lead.end())
                if span := phrase or self._value(cue, lead.end(), linked=True):
                    return span
        lead = self._loose_lead.match(text, cue.end())
        return self._value(cue, lead.end(), linked=False) if lead else None

    def _phrase(self, text: str, start: int) -> Span | None:
        """One plain word, or four and more, that end the clause and describe nothing."""
        if match := _PLAIN_WORDS.match(text, start):
            words = _WORD.findall(match[1].lower())
            if (
                (len(words) >= 4 or (" " not in match[1] and len(match[1]) >= 5))
                and self._ordinary.isdisjoint(words)
                and not words[0].endswith(self._endings)
                and not (len(words) < 4 and words[-1].endswith(self._endings))
                and not _STAND_IN.fullmatch(match[1])
            ):
                return match.span(1)
        return None

    def _value(self, cue: re.Match[str], start: int, *, linked: bool) -> Span | None:
        match = _VALUE.match(cue.string, start)
        if not match:
            return None
        quoted = match[1] is not None
        value = match[1] or match[2].rstrip(".,;:)\"'”’")
        bare = value.rstrip("!?*")
        if MASK in value or _STAND_IN.fullmatch(value) or bare.lower() in self._ordinary:
            return None
        mixed = any(map(str.isdigit, bare)) and any(map(str.isalpha, bare))
        if cue["pin"]:
            found = bool(_PIN.fullmatch(bare)) and (linked or cue[0] not in ("pin", "Pin"))
        elif cue["password"] and linked:
            assigned = cue.string[start - 1] == "="
            plain = _PLAIN_WORD.fullmatch(bare.lstrip("*")) and not re.search("[a-z][A-Z]", bare)
            found = len(value) >= 4 and (quoted or assigned or not plain)
        elif cue["password"]:
            found = len(bare) >= 6 and mixed and not _PLAIN_WORD.fullmatch(bare)
        else:
            shortest = 8 if cue["key"] and linked else 20
            random = mixed or (len(bare) >= 16 and len(re.findall("[a-z][A-Z]", bare)) >= 4)
            found = len(bare) >= shortest and random and " " not in bare
        if not found:
            return None
        if quoted:
            return match.span(1)
        # Only the start of a very long value was judged, but all of it is masked.
        rest = _REST_OF_WORD.match(cue.string, match.end())
        return start, rest.end() if rest and rest[0] else start + len(value)


@cache
def _languages() -> list[_Prose]:
    """Kept apart because "to" gives a value in Polish and a recipient in English."""
    return [_Prose(words) for words in word_lists("secrets")]
