"""Calling an OpenAI-compatible model, and carrying on when it fails."""
