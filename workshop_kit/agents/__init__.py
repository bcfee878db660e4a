"""What keeps an agent in bounds, and the log of what it did."""
