"""Text derived from memories."""
