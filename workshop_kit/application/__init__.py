"""The finished application, and the review of a draft."""
