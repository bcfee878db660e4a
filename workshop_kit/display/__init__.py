"""Everything that draws in a notebook."""
