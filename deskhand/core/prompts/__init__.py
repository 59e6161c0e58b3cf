"""What the model is told. Each prompt starts with a fixed prefix, which a server can cache."""
