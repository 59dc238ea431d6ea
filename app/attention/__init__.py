"""What needs the owner’s look, and the ways to settle it."""
