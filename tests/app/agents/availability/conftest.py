from tests.support.computer import home, keychain  # noqa: F401
