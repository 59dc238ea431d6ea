"""The value types that use cases take and return, for the ways in."""

from store.records import ExceptionCase, Moment
from store.vocabulary import (
    Action,
    Authority,
    Certainty,
    Consent,
    EntityKind,
    Flag,
    Kind,
    SourceFormat,
    SourceType,
    Status,
)

__all__ = [
    "Action",
    "Authority",
    "Certainty",
    "Consent",
    "EntityKind",
    "ExceptionCase",
    "Flag",
    "Kind",
    "Moment",
    "SourceFormat",
    "SourceType",
    "Status",
]
