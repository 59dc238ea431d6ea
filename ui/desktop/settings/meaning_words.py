"""What the Settings screen says about search by meaning."""

from app.meaning import standard
from app.meaning.extra import NOT_INSTALLED
from app.meaning.standing import Standing
from app.meaning.worker import Reading
from app.translation import tr, trn

TITLE = tr("Search by meaning")
WHAT = tr(
    "Finds what you mean, even in other words: “keep reports short” finds “prefers brief executive "
    "summaries”. It helps your agents recall too, and it all happens on this computer."
)
FOLDER = tr("Use a model from a folder…")
OTHER_LANGUAGES = tr(
    "The standard model understands English. For other languages, choose a folder that holds a "
    "sentence model: model.onnx and tokenizer.json."
)
TURNING_OFF = tr(
    "Its index is erased from the vault, and searches go by words alone. Your memories stay as "
    "they are. If you turn it on again, they are all read again."
)
DOWNLOAD_AGAIN = tr(
    "Download it again ({megabytes} MB, {hub})", megabytes=standard.MEGABYTES, hub=standard.HUB
)
DELETE = tr("Also delete the downloaded model ({megabytes} MB)", megabytes=standard.MEGABYTES)
SHARED = tr("Other vaults on this computer that use it would have to download it again.")

_READY = tr("Everything can be found by meaning.")
_ALREADY_HERE = tr("The model is already on this computer, so nothing will be downloaded.")
_TO_DOWNLOAD = tr(
    "Turning it on downloads a model once: {name}, {megabytes} MB, from {hub}. Nothing of yours is "
    "sent.",
    name=standard.NAME,
    megabytes=standard.MEGABYTES,
    hub=standard.HUB,
)


def state(now: Standing, reading: Reading) -> tuple[str, str]:
    """A word, and the sentence under it."""
    if now.on:
        return _while_on(now, reading)
    if not now.installed:
        return tr("Not installed"), NOT_INSTALLED
    return tr("Off"), _ALREADY_HERE if now.downloaded else _TO_DOWNLOAD


def _while_on(now: Standing, reading: Reading) -> tuple[str, str]:
    model = tr("The standard model, for English.")
    if now.own_model:
        model = tr("The model in {folder}.", folder=now.folder)
    if reading.trouble:
        return tr("On, but not working"), model
    ready = reading.on and not (reading.waiting or reading.failed)
    return tr("On"), f"{model} {_READY}" if ready else model


def how_far(reading: Reading, *, paused: bool) -> str:
    done, total = reading.done_of_all
    if paused:
        return tr("Paused at {done:,} of {total:,}", done=done, total=total)
    return tr("Reading {done:,} of {total:,}. You can keep working.", done=done, total=total)


def stage(name: str, done: int, total: int) -> str:
    if not total:
        return f"{name}…"
    return tr(
        "{stage}: {done:.0f} of {total:.0f} MB", stage=name, done=done / 1e6, total=total / 1e6
    )


def failures(number: int) -> tuple[str, str]:
    heading = trn(
        "{count} memory or message could not be read",
        "{count} memories or messages could not be read",
        number,
    )
    return heading, tr("Words still find them. Memlens will try again by itself.")


def back_to_standard(now: Standing) -> str:
    if now.downloaded:
        return tr("Use the standard model")
    return tr(
        "Download the standard model ({megabytes} MB, {hub})",
        megabytes=standard.MEGABYTES,
        hub=standard.HUB,
    )
