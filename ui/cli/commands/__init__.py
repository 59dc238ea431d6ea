"""A module per group of commands. Each offers them as `commands`."""
