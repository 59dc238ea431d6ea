import errno

from app.faults import fault_report


def test_a_report_follows_groups_and_causes_and_quotes_nothing():
    disk = OSError(errno.ENOSPC, "No room for Ottoline", "/home/ottoline/vault")
    note = ValueError("Ottoline")
    note.add_note("Ottoline")
    note.__cause__, disk.__context__ = disk, note

    report = fault_report(ExceptionGroup("Ottoline", [note]))

    assert report.endswith("ExceptionGroup\n\nCaused by ValueError\n\nCaused by OSError (ENOSPC)")
    assert "ottoline" not in report.lower()


def test_a_report_of_endless_recursion_is_short():
    def fall():
        fall()

    try:
        fall()
    except RecursionError as error:
        assert 10 < len(fault_report(error).splitlines()) < 50
