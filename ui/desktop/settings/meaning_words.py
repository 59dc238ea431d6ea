"""What the Settings screen says about search by meaning."""

from app import wording
from app.meaning import standard
from app.meaning.extra import NOT_INSTALLED
from app.meaning.standing import Standing
from app.meaning.worker import Reading
from app.translation import tr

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


def state(now: Standing, reading: Reading) -> tuple[str, str]:
    """A word, and the sentence under it."""
    if now.on:
        model = (
            tr("The model in {folder}", folder=now.folder)
            if now.own_model
            else tr("The standard model, for English")
        )
        if reading.trouble:
            return tr("On, but not working"), f"{model}."
        ready = reading.on and not (reading.waiting or reading.failed)
        return tr("On"), tr(
            "{model}. Everything can be found by meaning.", model=model
        ) if ready else f"{model}."
    if not now.installed:
        return tr("Not installed"), NOT_INSTALLED
    if now.downloaded:
        return tr("Off"), tr(
            "The model is already on this computer, so nothing will be downloaded."
        )
    return tr("Off"), (
        tr(
            "Turning it on downloads a model once: {name}, {megabytes} MB, from {hub}. Nothing of "
            "yours is sent.",
            name=standard.NAME,
            megabytes=standard.MEGABYTES,
            hub=standard.HUB,
        )
    )


def how_far(reading: Reading, *, paused: bool) -> str:
    done = "{:,} of {:,}".format(*reading.done_of_all)
    return (
        tr("Paused at {done}", done=done)
        if paused
        else tr("Reading {done}. You can keep working.", done=done)
    )


def stage(name: str, done: int, total: int) -> str:
    return (
        tr(
            "{name}: {done:.0f} of {total:.0f} MB",
            name=name,
            done=done / 10**6,
            total=total / 10**6,
        )
        if total
        else f"{name}…"
    )


def failures(number: int) -> tuple[str, str]:
    some = wording.counted(number, "memory or message", "memories or messages")
    return tr("{some} could not be read", some=some), tr(
        "Words still find them. Memlens will try again by itself."
    )


def back_to_standard(now: Standing) -> str:
    if now.downloaded:
        return tr("Use the standard model")
    return tr(
        "Download the standard model ({megabytes} MB, {hub})",
        megabytes=standard.MEGABYTES,
        hub=standard.HUB,
    )
