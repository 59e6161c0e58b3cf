"""Each module has `entered(shop)`, which runs one framework and yields a way to ask it."""
