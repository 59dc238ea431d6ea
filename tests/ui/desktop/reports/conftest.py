from tests.support.dialogs import reports, session, window  # noqa: F401
