"""What is on the map of people and projects, and where."""
