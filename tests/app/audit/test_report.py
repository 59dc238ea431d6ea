import re

import pytest

from app.audit.copies import Sort, list_copies
from app.audit.report import save_audit_report
from app.errors import InvalidInputError, MemlensError
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.vocabulary import ExceptionCase
from tests.support.audits import MARKERS, fill_with_markers
from tests.support.vaults import add, at_stage, pass_time, sql


def reports(vault):
    return [one.path for one in list_copies(vault) if one.sort is Sort.REPORT]


def test_counts_only_has_no_name_path_text_or_id(vault, tmp_path):
    fill_with_markers(vault, tmp_path)
    pass_time(vault, days=800)
    saved = save_audit_report(vault, tmp_path / "audit.html")
    page = saved.path.read_text("utf-8")
    assert [word for word in MARKERS if word.lower() in page.lower()] == []
    assert tmp_path.name not in page
    tables = ("memories", "entities", "agents", "sources", "exports", "brief_files")
    assert not any(id_ in page for one in tables for (id_,) in sql(vault, f"SELECT id FROM {one}"))
    assert len(saved.audit.findings) > 10
    assert all(one.title in page for one in saved.audit.findings)
    assert "Agent 1" in page
    assert reports(vault) == []


def test_with_contents_it_names_them_and_is_listed_as_a_copy(vault, tmp_path):
    fill_with_markers(vault, tmp_path)
    path = save_audit_report(vault, tmp_path / "audit.html", contents=True).path
    page = path.read_text("utf-8")
    # That one is only in a checkpoint, which is counted and never quoted.
    assert [word for word in MARKERS if word not in page] == ["gyroscope"]
    assert reports(vault) == [str(path)]


def test_the_page_needs_nothing_else_and_text_stays_text(vault, tmp_path):
    rule = (ExceptionCase("<img src=x>"),)
    add(vault, "<script>alert(1)</script> {{ 7 * 7 }}", "<b>Ida</b>", exceptions=rule)
    page = save_audit_report(vault, tmp_path / "audit.html", contents=True).path.read_text("utf-8")
    assert not re.search(r'<script|<img|<link|<b>Ida|href="[^#]|url\(', page)
    assert "&lt;script&gt;alert(1)&lt;/script&gt; {{ 7 * 7 }}" in page
    assert "&lt;img src=x&gt;" in page


def test_it_is_not_saved_inside_the_vault(vault):
    with pytest.raises(InvalidInputError, match="outside the vault"):
        save_audit_report(vault, vault.folder.path / "audit.html")


def test_contents_that_were_erased_meanwhile_are_not_saved(vault, tmp_path):
    target = Target((add(vault, "The gate is green"),))
    progress = at_stage("Saving the report", lambda _: forget(vault, target))
    with pytest.raises(MemlensError, match="was erased"):
        save_audit_report(vault, tmp_path / "audit.html", progress, contents=True)
    assert not (tmp_path / "audit.html").exists()
