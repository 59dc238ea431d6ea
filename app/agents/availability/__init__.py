"""Keeping memory available after a restart: the keychain, and starting at login."""
