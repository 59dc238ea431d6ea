"""The Brief tab of a project's page and of the owner's."""
