"""What stands behind `workshop.py`, one job a file."""
