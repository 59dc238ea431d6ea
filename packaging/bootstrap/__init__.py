"""What run.py and check.py share. It runs before anything is installed: standard library only."""
