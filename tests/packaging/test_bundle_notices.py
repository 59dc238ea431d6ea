"""The notices, from the libraries that are really installed."""

import os
from importlib import metadata

import pytest
import whoosh
from packaging.requirements import Requirement

from bootstrap.console import SetupError
from bootstrap.environment import CHECKOUT
from bundling import notices, origins
from bundling.product import SETTINGS


def needed_distributions():
    project = SETTINGS["project"]
    waiting = [*project["dependencies"], *project["optional-dependencies"]["semantic"]]
    found = {}
    while waiting:
        requirement = Requirement(waiting.pop())
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            distribution = metadata.distribution(requirement.name)
            if found.setdefault(distribution.name, distribution) is distribution:
                waiting += distribution.requires or []
    # The bundle leaves this one out, and it has no licence file.
    return [one for name, one in found.items() if name != "flatbuffers"]


def test_every_library_has_its_notice_and_so_has_what_is_compiled_into_it():
    distributions = needed_distributions()
    text = notices.document(distributions)
    for distribution in distributions:
        assert f"\n{distribution.name} {distribution.version}\n===" in text
    for words in (
        "PYTHON SOFTWARE FOUNDATION LICENSE",
        "GNU LESSER GENERAL PUBLIC LICENSE",
        "ZETETIC LLC",
        "The OpenSSL Project Authors",
        "SIL OPEN FONT LICENSE",
        "Matt Chaput",
        "OpenBLAS",
        "\n  pyo3 ",
    ):
        assert words in text


def test_a_text_that_two_share_is_given_once():
    text = notices.document(map(metadata.distribution, ["PySide6-Essentials", "shiboken6"]))
    assert text.count("GNU LESSER GENERAL PUBLIC LICENSE\n") == 1
    assert "[GNU LESSER GENERAL PUBLIC LICENSE: the same text as under" in text


def test_a_package_without_a_licence_stops_the_build(tmp_path):
    record = tmp_path / "nameless-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: nameless\nVersion: 1\nLicense: MIT\n")
    (record / "RECORD").write_text("license.py,,\n")
    (tmp_path / "license.py").write_text("print('not a licence')")
    with pytest.raises(SetupError, match="nameless would be bundled, but comes with no licence"):
        notices.document([metadata.PathDistribution(record)])


def test_files_are_traced_to_their_packages_and_a_stray_one_stops_the_build(tmp_path):
    known = [whoosh.__file__, os.__file__, CHECKOUT / "ui/launch.py"]
    [found] = origins.distributions_of(known)
    assert list(origins.metadata_files(found)) == [f"Whoosh-{found.version}.dist-info/METADATA"]
    with pytest.raises(SetupError, match="libstray"):
        origins.distributions_of([*known, tmp_path / "libstray.so"])
