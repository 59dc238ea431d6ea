"""How much the files of conversations may hold. A file's own size has no limit."""

# A longer message is cut here.
MAX_MESSAGE_CHARACTERS = 100_000
# Titles and speakers' names are cut here.
MAX_LABEL_CHARACTERS = 200
# One conversation of an export, or one line of a session, with its pictures and tool output.
MAX_RECORD_CHARACTERS = 128_000_000
# How far down the first record of a known shape may stand.
MAX_UNKNOWN_RECORDS = 50
# In one folder or one zip.
MAX_FILES = 200_000
MAX_ZIP_DEPTH = 3
# A compressed file may unpack to this many times its size, or to the floor if that is more.
MAX_EXPANSION = 200
UNPACKED_FLOOR_MEGABYTES = 256
