"""Whether what was forgotten is still where it was imported from, and removing it there."""
