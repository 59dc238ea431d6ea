"""What can go wrong with the sentence model."""

from store.errors import MemlensError


class ModelError(MemlensError):
    """The model cannot be used, or failed on one text. The message never quotes the text."""

    code = "model"


class DownloadError(MemlensError):
    code = "download"


class HubUnreachableError(DownloadError):
    pass
