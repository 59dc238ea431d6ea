"""What in a conversation is loud, what is useful later, and how to say it."""
