"""What was believed when, and what happened in the last seven days."""
