"""The words of each language, as tables. The logic that uses them is in the folder above."""
