"""The privacy audit: what is stored, who can read it, and what needs a fix."""
