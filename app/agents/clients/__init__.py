"""Setting Memlens up in the programs that agents run in, and testing that it works."""
