"""A real chat model whose replies can be recorded and replayed."""
