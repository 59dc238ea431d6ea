"""How `app.conversations.searching` reads a query, and chooses and orders messages."""
