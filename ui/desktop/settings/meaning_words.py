"""What the Settings screen says about search by meaning."""

from app import wording
from app.meaning import standard
from app.meaning.extra import NOT_INSTALLED
from app.meaning.standing import Standing
from app.meaning.worker import Reading

TITLE = "Search by meaning"
WHAT = (
    "Finds what you mean, even in other words: “keep reports short” finds “prefers brief "
    "executive summaries”. It helps your agents recall too, and it all happens on this computer."
)
FOLDER = "Use a model from a folder…"
OTHER_LANGUAGES = (
    "The standard model understands English. For other languages, choose a folder that holds a "
    "sentence model: model.onnx and tokenizer.json."
)
TURNING_OFF = (
    "Its index is erased from the vault, and searches go by words alone. Your memories stay as "
    "they are. If you turn it on again, they are all read again."
)
DOWNLOAD_AGAIN = f"Download it again ({standard.MEGABYTES} MB, {standard.HUB})"
DELETE = f"Also delete the downloaded model ({standard.MEGABYTES} MB)"
SHARED = "Other vaults on this computer that use it would have to download it again."


def state(now: Standing, reading: Reading) -> tuple[str, str]:
    """A word, and the sentence under it."""
    if now.on:
        model = f"The model in {now.folder}" if now.own_model else "The standard model, for English"
        if reading.trouble:
            return "On, but not working", f"{model}."
        ready = reading.on and not (reading.waiting or reading.failed)
        return "On", f"{model}. Everything can be found by meaning." if ready else f"{model}."
    if not now.installed:
        return "Not installed", NOT_INSTALLED
    if now.downloaded:
        return "Off", "The model is already on this computer, so nothing will be downloaded."
    return "Off", (
        f"Turning it on downloads a model once: {standard.NAME}, {standard.MEGABYTES} MB, from "
        f"{standard.HUB}. Nothing of yours is sent."
    )


def how_far(reading: Reading, *, paused: bool) -> str:
    done = "{:,} of {:,}".format(*reading.done_of_all)
    return f"Paused at {done}" if paused else f"Reading {done}. You can keep working."


def stage(name: str, done: int, total: int) -> str:
    return f"{name}: {done / 10**6:.0f} of {total / 10**6:.0f} MB" if total else f"{name}…"


def failures(number: int) -> tuple[str, str]:
    some = wording.counted(number, "memory or message", "memories or messages")
    return f"{some} could not be read", "Words still find them. Memlens will try again by itself."


def back_to_standard(now: Standing) -> str:
    if now.downloaded:
        return "Use the standard model"
    return f"Download the standard model ({standard.MEGABYTES} MB, {standard.HUB})"
