"""Fetches the standard model. Only the owner's asking leads here."""

import hashlib
import os
import shutil
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from app.meaning import standard
from app.meaning.errors import DownloadError, HubUnreachableError
from app.meaning.extra import require_installed
from app.meaning.files import digest_of, standard_folder
from app.meaning.standard import HUB, Pinned
from app.progress import Progress
from app.translation import tr
from store.files import atomic_writer, explained
from store.locks import file_lock

STAGE = tr("Downloading the model")
_CHUNK_BYTES = 1 << 17
_BUSY = tr("Another Memlens is downloading the model. Try again when it has finished.")


def is_downloaded() -> bool:
    """Reads the files, so a damaged one counts as missing."""
    return not _lacking(standard_folder())


def download(progress: Progress | None = None, folder: Path | None = None) -> bool:
    """False if it was there already. A file appears only once it is whole and checked."""
    require_installed()
    progress, folder = progress or Progress(), folder or standard_folder()
    if not _lacking(folder):
        return False
    with explained("create", folder):
        (folder / "onnx").mkdir(parents=True, exist_ok=True)
    with file_lock(folder / "download.lock", shared=False, wait_seconds=0, busy=_BUSY):
        with explained("clear", folder):
            for left_by_a_crash in folder.rglob("*.part"):
                left_by_a_crash.unlink()
        lacking = _lacking(folder)
        done, total = 0, sum(one.size for one in lacking)
        for file in lacking:
            progress.report(STAGE, done, total)
            with atomic_writer(folder / file.name) as out, closing(_checked(file)) as chunks:
                for chunk in chunks:
                    done += out.write(chunk)
                    progress.report(STAGE, done, total)
    return True


def delete_download() -> bool:
    """False if there was none. A folder that the owner chose is never touched."""
    if not (folder := standard_folder()).exists():
        return False
    with explained("delete", folder):
        shutil.rmtree(folder)
    return True


def _lacking(folder: Path) -> list[Pinned]:
    def is_whole(file: Pinned) -> bool:
        path = folder / file.name
        return path.is_file() and digest_of(path).hex() == file.sha256

    with explained("read", folder):
        return [file for file in standard.FILES if not is_whole(file)]


def _checked(file: Pinned) -> Generator[bytes, None, None]:
    size, digest = 0, hashlib.sha256()
    with closing(_fetch(file)) as chunks:
        for chunk in chunks:
            if (size := size + len(chunk)) > file.size:
                break
            digest.update(chunk)
            yield chunk
    if (size, digest.hexdigest()) != (file.size, file.sha256):
        raise DownloadError(
            tr(
                "What arrived as {name} is not the file that Memlens expects, so it was not kept. "
                "A proxy or a sign-in page may be in the way.",
                name=file.name,
            )
        )


def _fetch(file: Pinned) -> Generator[bytes, None, None]:
    """A bare request: `hf_hub_download` keeps caches, and describes the computer to the hub."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    import httpx2
    from huggingface_hub import constants, get_session, hf_hub_url
    from huggingface_hub.errors import OfflineModeIsEnabled

    mirror = os.environ.get("HF_ENDPOINT", "").rstrip("/") or None
    url = hf_hub_url(standard.REPOSITORY, file.name, revision=standard.REVISION, endpoint=mirror)
    try:
        with get_session().stream("GET", url, timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT) as reply:
            if not reply.is_success:
                raise DownloadError(
                    tr(
                        "{hub} did not hand over the model (HTTP {status_code}). Try again later, "
                        "or use a model from a folder.",
                        hub=HUB,
                        status_code=reply.status_code,
                    )
                )
            yield from reply.iter_bytes(_CHUNK_BYTES)
    except OfflineModeIsEnabled:
        raise HubUnreachableError(tr("HF_HUB_OFFLINE is set, which forbids downloading.")) from None
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise HubUnreachableError(
            tr(
                "Could not download the model: {hub} cannot be reached, or the connection broke "
                "({name}). Check your connection and try again.",
                hub=HUB,
                name=type(error).__name__,
            )
        ) from None
