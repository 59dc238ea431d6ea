"""Reading and writing records, a module per group of tables."""
