"""Packs the app as a disk image, signed and notarised if there are credentials."""

import json
import os
import platform
import shutil
from pathlib import Path

from bootstrap.console import SetupError, say
from bundling.product import DIST, NAME, NOTICES, VERSION, WINDOWED_PROGRAM, WORK, version_numbers
from bundling.tools import emptied, run

# The name of a "Developer ID Application" certificate in the keychain.
IDENTITY = "MACOS_SIGNING_IDENTITY"
# A name given to `xcrun notarytool store-credentials`.
NOTARY_PROFILE = "MACOS_NOTARY_PROFILE"


def require_tools() -> None:
    if not shutil.which("codesign") or not shutil.which("hdiutil"):
        raise SetupError("Apple's tools are missing. Run `xcode-select --install` and try again.")
    if os.environ.get(NOTARY_PROFILE) and not os.environ.get(IDENTITY):
        raise SetupError(f"Apple notarises only what is signed, so set {IDENTITY} too.")


def program_options() -> dict[str, str | None]:
    """With an identity, PyInstaller signs every binary and the app for the hardened runtime."""
    return {"codesign_identity": os.environ.get(IDENTITY) or None}


def info_plist() -> dict[str, str | bool]:
    version = ".".join(map(str, version_numbers()))
    return {
        "CFBundleName": NAME,
        "CFBundleDisplayName": NAME,
        "CFBundleExecutable": WINDOWED_PROGRAM,
        "CFBundleShortVersionString": version,
        "CFBundleVersion": version,
        "LSApplicationCategoryType": "public.app-category.productivity",
        # PyInstaller hides an app from the Dock if it takes it for a console program.
        "LSBackgroundOnly": False,
        "NSHighResolutionCapable": True,
    }


def pack(app: Path) -> Path:
    shown = emptied(WORK / "dmg")
    # It keeps the links and attributes that the signature covers.
    run("ditto", app, shown / app.name)
    shutil.copy(NOTICES, shown)
    (shown / "Applications").symlink_to("/Applications")
    image = DIST / f"{NAME}-{VERSION}-{platform.machine()}.dmg"
    run("hdiutil", "create", "-ov", "-format", "ULFO", "-volname", NAME, "-srcfolder", shown, image)
    if identity := os.environ.get(IDENTITY):
        run("codesign", "--verify", "--deep", "--strict", app)
        run("codesign", "--timestamp", "--sign", identity, image)
    if profile := os.environ.get(NOTARY_PROFILE):
        _notarise(image, profile)
    else:
        say(f"Not notarised, as {NOTARY_PROFILE} is not set: other Macs will warn of it.")
    return image


def _notarise(image: Path, profile: str) -> None:
    options = ("--keychain-profile", profile, "--wait", "--output-format", "json")
    verdict = json.loads(run("xcrun", "notarytool", "submit", image, *options))
    # A rejection also ends with status 0.
    if verdict["status"] != "Accepted":
        raise SetupError(
            f"Apple answered {verdict['status']}. For its reasons, run:\n\n"
            f"    xcrun notarytool log {verdict['id']} --keychain-profile {profile}\n"
        )
    run("xcrun", "stapler", "staple", image)
