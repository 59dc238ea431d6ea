"""Checks a saved receipt or subject report without any vault, and says what that shows."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from app import wording
from app.codec import from_plain
from app.reports.pages import instant, printable
from app.reports.signed_files import read_signed
from app.reports.signing import KIND_FIELD, DocumentKind, fingerprint, read_fingerprint
from app.translation import tr
from store.errors import InvalidInputError

PROVES = tr("Whoever holds this key signed exactly this content, and it has not changed since.")
DOES_NOT_PROVE = (
    tr(
        "Whose key it is. Anyone can make a key, so compare its fingerprint with one that the "
        "vault’s owner gave you in another way."
    ),
    tr("That what it says is true. Whoever can unlock the vault can sign anything."),
    tr("That no copy exists elsewhere, or that nothing was stored again later."),
    tr("When it was signed. The date is from that computer’s own clock."),
)

_NAMES = {DocumentKind.RECEIPT: "receipt", DocumentKind.SUBJECT_REPORT: tr("name check")}
_RECEIPT_VERDICTS = {
    "verified": tr("The erasure was verified."),
    "incomplete": tr("The erasure was NOT proved complete."),
    "failed": tr("The erasure FAILED: some of it was still found."),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Claim:
    """What an unaltered file says of itself."""

    kind: DocumentKind
    title: str
    # The erasure was verified, or the names were found nowhere.
    passed: bool
    verdict: str
    dated: datetime
    case: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class SignatureCheck:
    # Nothing is repeated from a file that was altered.
    claim: Claim | None = None
    fingerprint: str | None = None
    # None when no key was expected.
    key_matches: bool | None = None
    unsigned: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return self.claim is not None and self.key_matches is not False

    @property
    def headline(self) -> str:
        if not self.claim:
            return tr("This file is not as it was signed")
        what = _NAMES[self.claim.kind]
        if self.key_matches is False:
            return tr("This {what} was signed with another key", what=what)
        return tr("This {what} is exactly as it was signed", what=what)

    @property
    def explanation(self) -> str:
        if not self.claim:
            return tr(
                "It was edited, cut short, or rewritten by a program such as a browser or a word "
                "processor. Rely on nothing in it, and ask for the original."
            )
        about_key = {
            True: tr("The key is the one that you expected."),
            False: tr("It fits its own signature, but anyone could have made that."),
            None: tr("Compare the fingerprint with the owner’s to know whose key that was."),
        }[self.key_matches]
        return f"{about_key} {self.about_unsigned}".strip()

    @property
    def about_unsigned(self) -> str:
        fields = wording.listed([f"“{name}”" for name in self.unsigned])
        return fields and tr(
            "What it has under {fields} is not signed, and may have been changed.", fields=fields
        )

    @property
    def facts(self) -> list[tuple[str, str]]:
        if not (self.claim and self.fingerprint):
            return []
        return [
            (tr("Document"), self.claim.title),
            (tr("It says"), self.claim.verdict),
            (tr("Dated"), instant(self.claim.dated)),
            *([(tr("Case"), printable(self.claim.case))] if self.claim.case else []),
            (tr("Signed with"), self.fingerprint),
        ]


@dataclass(frozen=True, slots=True)
class _OfReceipt:
    number: int
    status: str
    erased_at: datetime
    case: str | None = None


@dataclass(frozen=True, slots=True)
class _OfSubjectReport:
    ok: bool
    checked_at: datetime
    case: str | None = None


def check_signature(path: Path, expected_key: str | None = None) -> SignatureCheck:
    """`expected_key` is a fingerprint, as someone typed it."""
    expected = None if expected_key is None else read_fingerprint(expected_key)
    signed = read_signed(path)
    if signed.fields is None:
        return SignatureCheck()
    try:
        claim = _claim(signed.fields)
    except (InvalidInputError, KeyError):
        raise InvalidInputError(
            tr(
                "{path} is signed, but is neither a receipt nor a name check. A newer Memlens may "
                "know it.",
                path=path,
            )
        ) from None
    actual = fingerprint(signed.fields["public_key"])
    return SignatureCheck(
        claim=claim,
        fingerprint=actual,
        key_matches=None if expected is None else expected == actual,
        unsigned=signed.unsigned,
    )


def _claim(fields: dict[str, Any]) -> Claim:
    if KIND_FIELD not in fields:
        receipt = from_plain(fields, _OfReceipt)
        return Claim(
            kind=DocumentKind.RECEIPT,
            title=tr("Receipt {number} of an erasure", number=receipt.number),
            passed=receipt.status == "verified",
            verdict=_RECEIPT_VERDICTS[receipt.status],
            dated=receipt.erased_at,
            case=receipt.case,
        )
    if fields[KIND_FIELD] != DocumentKind.SUBJECT_REPORT:
        raise KeyError(KIND_FIELD)
    report = from_plain(fields, _OfSubjectReport)
    return Claim(
        kind=DocumentKind.SUBJECT_REPORT,
        title=tr("A check that a name is gone"),
        passed=report.ok,
        verdict=tr("The full names were found nowhere in the vault.")
        if report.ok
        else tr("FAILED: a name was found, or a file was unreadable."),
        dated=report.checked_at,
        case=report.case,
    )
