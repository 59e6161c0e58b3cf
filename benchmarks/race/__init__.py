"""Deskhand beside three other agent frameworks: `make bench`. See docs/performance.md."""
