"""The ways in. They hold no rules of their own."""
