"""Sessions that hooks hand in: noted at once by their paths, and read a moment later."""
