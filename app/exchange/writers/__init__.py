"""One writer per format that memories are exported in."""
