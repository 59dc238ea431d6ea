"""How a saved receipt or report is signed. Files of every earlier version rely on these rules."""

import hashlib
import json
import re
from enum import StrEnum
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from app.translation import tr
from store.errors import InvalidInputError
from store.vault import Vault

# A command prints these beside a receipt. They hold paths, so they are no part of what is signed.
SOURCE_DETAILS, SOURCE_REMOVAL = "source_details", "source_removal"
# The signed field that says what a document is. A receipt has none.
KIND_FIELD = "document"
SUMMARY_MARK, SIGNATURE_MARK = "memlens-summary: ", "memlens-signature: "

_FINGERPRINT_DIGITS = 32
_HEX = re.compile("[0-9a-f]+")


class DocumentKind(StrEnum):
    RECEIPT = "receipt"
    SUBJECT_REPORT = "subject_report"


def public_key(vault: Vault) -> str:
    return _private_key(vault).public_key().public_bytes_raw().hex()


def fingerprint(key: str) -> str:
    """Short enough to read aloud."""
    return _in_groups(hashlib.sha256(bytes.fromhex(key)).hexdigest()[:_FINGERPRINT_DIGITS])


def vault_fingerprint(vault: Vault) -> str:
    return fingerprint(public_key(vault))


def read_fingerprint(typed: str) -> str:
    """However it was spaced. A whole public key will do too."""
    digits = re.sub(r"[\s:-]", "", typed).lower()
    if not _HEX.fullmatch(digits) or len(digits) not in (_FINGERPRINT_DIGITS, 64):
        raise InvalidInputError(
            tr(
                "A key’s fingerprint has {fingerprint_digits} characters, each 0 to 9 or a to f.",
                fingerprint_digits=_FINGERPRINT_DIGITS,
            )
        )
    return _in_groups(digits) if len(digits) == _FINGERPRINT_DIGITS else fingerprint(digits)


def signed_document(vault: Vault, document: dict[str, Any]) -> dict[str, Any]:
    keyed = document | {"public_key": public_key(vault)}
    return keyed | {"signature": _private_key(vault).sign(signed_bytes(keyed)).hex()}


def unsigned_fields(document: dict[str, Any]) -> list[str]:
    beside = () if KIND_FIELD in document else (SOURCE_DETAILS, SOURCE_REMOVAL)
    return [name for name in beside if name in document]


def signed_bytes(document: dict[str, Any]) -> bytes:
    left_out = ("signature", *unsigned_fields(document))
    covered = {name: value for name, value in document.items() if name not in left_out}
    return json.dumps(covered, sort_keys=True, separators=(",", ":")).encode()


def signed_page(vault: Vault, page: str, summary: dict[str, Any], *, html: bool) -> str:
    """The last line signs all that is above it, so checking needs no knowledge of the layout.

    That ends in a line break, which the signed bytes of a JSON document never do.
    """
    line = "<!-- {}{} -->\n" if html else "{}{}\n"
    described = json.dumps(summary | {"public_key": public_key(vault)})
    # A case reference must not be able to end the comment.
    described = described.replace("<", "\\u003c").replace(">", "\\u003e")
    covered = page + line.format(SUMMARY_MARK, described)
    return covered + line.format(SIGNATURE_MARK, _private_key(vault).sign(covered.encode()).hex())


def is_signed_by(key: str, signature: str, content: bytes) -> bool:
    try:
        verifier = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key))
        verifier.verify(bytes.fromhex(signature), content)
    except (InvalidSignature, ValueError):
        return False
    return True


def _private_key(vault: Vault) -> Ed25519PrivateKey:
    return Ed25519PrivateKey.from_private_bytes(vault.keys.signing)


def _in_groups(digits: str) -> str:
    return " ".join(digits[start : start + 4] for start in range(0, len(digits), 4))
