"""Figures: the course's own, a learner's files and the World Bank API."""
