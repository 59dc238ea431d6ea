from tests.support.dialogs import session, window  # noqa: F401
