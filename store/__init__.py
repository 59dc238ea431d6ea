"""The encrypted vault: keys, schema, records, index and raw pages."""
