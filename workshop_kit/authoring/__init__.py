"""For instructors: record the lessons again, export them and publish them."""
