"""A pack's documents: splitting, storing and searching them."""
