"""The verifier's view of a vault. It asks the files what they hold, never the schema's module,
so it shares no list with the eraser."""
