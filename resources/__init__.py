"""Icons, theme, demo content and word lists."""
