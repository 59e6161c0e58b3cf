"""Deterministic orchestration. Read docs/changing-workflows.md before editing."""
