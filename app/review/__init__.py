"""The way in: privacy gate, intake and inbox."""
