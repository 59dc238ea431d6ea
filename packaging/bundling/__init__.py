"""What bundle.py and main_job.py do."""
