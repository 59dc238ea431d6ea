"""Backups: making, keeping, checking and restoring them."""
