"""Replacing the keys underneath the passphrase, and destroying them."""
