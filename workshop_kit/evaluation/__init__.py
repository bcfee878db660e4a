"""Questions with known answers, and how well each way of answering does."""
