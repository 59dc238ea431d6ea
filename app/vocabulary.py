"""The value types that use cases take and return, for the ways in."""

from store.records import ExceptionCase, Moment
from store.vocabulary import (
    Action,
    Answer,
    Authority,
    Certainty,
    Client,
    Consent,
    CopyKind,
    EntityKind,
    Flag,
    Kind,
    Rule,
    Setting,
    SourceFormat,
    SourceType,
    Status,
    Tool,
    Worth,
)

__all__ = [
    "Action",
    "Answer",
    "Authority",
    "Certainty",
    "Client",
    "Consent",
    "CopyKind",
    "EntityKind",
    "ExceptionCase",
    "Flag",
    "Kind",
    "Moment",
    "Rule",
    "Setting",
    "SourceFormat",
    "SourceType",
    "Status",
    "Tool",
    "Worth",
]
