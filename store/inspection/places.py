"""Where a leftover can be."""

from enum import StrEnum


class Place(StrEnum):
    MEMORIES = "memories"
    NAMES = "names"
    QUOTES = "quotes"
    SUMMARIES = "summaries"
    VECTORS = "vectors"
    OTHER_TABLES = "other_tables"
    INDEX_TERMS = "index_terms"
    INDEX_PAGE_KEYS = "index_page_keys"
    SEARCH = "search"
    DATABASE_PAGES = "database_pages"
    FREE_PAGES = "free_pages"
    WAL = "wal"
    BACKUPS = "backups"
    OTHER_FILES = "other_files"
    BRIEF_FILES = "brief_files"
    UNFINISHED_ERASURES = "unfinished_erasures"
