"""The log of who did what: in sentences, and the check of its chain."""
