"""A rolling upgrade from the last release, while customers keep talking."""
