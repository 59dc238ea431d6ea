"""How much a file may hold. The length of each field is checked later, by intake."""

MAX_FILE_MEGABYTES = 512
# One JSON record or one CSV row.
MAX_RECORD_CHARACTERS = 16_000_000
MAX_ROW_LINES = 2_000
# Levels of lists and objects in one record.
MAX_NESTING = 100
# How far down a CSV header, or the first JSON record, may stand.
MAX_TITLE_LINES = 50
# A file with more bad lines than this is refused whole.
MAX_PROBLEMS = 100_000
MAX_PASTED_CHARACTERS = 16_000_000
