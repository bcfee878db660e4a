"""Documents, their embeddings and the store that searches them."""
