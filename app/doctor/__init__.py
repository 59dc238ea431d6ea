"""Finding damage, rebuilding what is derived, and leading to a backup for the rest."""
