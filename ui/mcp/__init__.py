"""The stdio server that agents start. It imports neither Qt nor the database libraries."""
